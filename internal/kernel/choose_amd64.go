package kernel

import "golang.org/x/sys/cpu"

func vectorKernels() (kernels []*Ops) {
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VL {
		kernels = append(kernels, &Ops{
			Name: "avx512", match: matchAVX512, fall: fallAVX512, gather: gatherAVX512,
			land: landAVX512, landEach: landEachAVX512, pairUp: pairUpAVX512, skyline: skylineAVX512, census: censusAVX512,
			surround: surroundAVX512, markErasable: markErasableAVX512, infer: inferAVX512,
			trace: traceAVX512, sight: sightAVX512, weighCues: weighCuesAVX512,
		})
	}
	if cpu.X86.HasAVX2 {
		kernels = append(kernels, &Ops{
			Name: "avx2", match: matchAVX2, fall: fallAVX2, gather: gatherAVX2,
			land: landAVX2, landEach: landEachAVX2, pairUp: pairUpAVX2, skyline: skylineAVX2, census: censusAVX2,
			surround: surroundAVX2, markErasable: markErasableAVX2, infer: inferAVX2,
			trace: traceAVX2, sight: sightAVX2, weighCues: weighCuesAVX2,
		})
	}
	return kernels
}
