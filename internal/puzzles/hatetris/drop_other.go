//go:build !amd64

package hatetris

func (s *shaft) drop(to *landings) { s.dropPortable(to) }
