package hatetris

import "golang.org/x/sys/cpu"

//go:noescape
func dropAVX2(table *dropTable, rows *[ground + Rows]uint16, height int, to *landings) (deepest int)

func (s *shaft) drop(to *landings) {
	if !cpu.X86.HasAVX2 {
		s.dropPortable(to)
		return
	}
	to.deepest = dropAVX2(dropTables(), &s.rows, s.height, to)
}
