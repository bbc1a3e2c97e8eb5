package viewer

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"rensa/game"
	"rensa/runner"
)

func TestDetectFormat(t *testing.T) {
	packs := game.Deal(1)
	for want, heads := range map[Format][]string{
		Blank:          {"", " \r\n\t"},
		Journal:        {`{"version":1`, "\r\n {"},
		Transcript:     {string(runner.AppendPacks(nil, packs)), "\r\n0\t4 \r\n", "1 2\r3 4\r", "1 x\r\n2 3\r\nend\r\n"},
		PacksFile:      {runner.FormatPacks(packs) + "\r\n" + runner.FormatPacks(packs)},
		GeekRecord:     {"N,D19", "\n N ,\r\nL1", "N\n", "D19,N"},
		HatetrisReplay: {"DDDRUD", "A9E", "0000 1111 2222", "00 12\n", "𤺤", "ਹԇ", "Nටໃ", "END"},
	} {
		for _, head := range heads {
			assert.Equal(t, want, DetectFormat([]byte(head)), "%.30q", head)
		}
	}
}

func FuzzDetectFormatIgnoresBlankLines(f *testing.F) {
	for _, seed := range []string{"{", "1 2\n3 4\nEND", "N,D1", "AAAA"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, head string) {
		assert.Equal(t, DetectFormat([]byte(head)), DetectFormat([]byte("\r\n"+head+"\r\n")))
	})
}
