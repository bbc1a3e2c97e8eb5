package kernel

import (
	"testing"

	"github.com/stretchr/testify/require"
)

// Without this, a broken kernel would be left out and its tests skipped.
func TestEveryKernelOfThisCPUPassesTheSelfCheck(t *testing.T) {
	require.Len(t, Available(), len(vectorKernels())+1)
}

func TestSelfCheckCatchesAFaultyKernel(t *testing.T) {
	faulty := *portable
	faulty.match = func(*Block, int, uint32) uint32 { return 0 }
	require.NotEqual(t, selfCheck(portable), selfCheck(&faulty))
}
