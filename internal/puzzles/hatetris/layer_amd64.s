#include "textflag.h"

// func forwardAVX2(rows *[featureCount]units, active []feature, sums *units) int32
TEXT ·forwardAVX2(SB), NOSPLIT, $0-44
	MOVQ  rows+0(FP), AX
	MOVQ  active_base+8(FP), SI
	MOVQ  active_len+16(FP), CX
	MOVQ  sums+32(FP), DI
	VPXOR Y0, Y0, Y0            // the units that add
	VPXOR Y1, Y1, Y1            // the units that take
	TESTQ CX, CX
	JZ    output

feature:
	MOVL    -4(SI)(CX*4), DX
	SHLQ    $6, DX
	VPADDW  (AX)(DX*1), Y0, Y0
	VPADDW  32(AX)(DX*1), Y1, Y1
	DECQ    CX
	JNZ     feature

output:
	VMOVDQU      Y0, (DI)
	VMOVDQU      Y1, 32(DI)
	VPXOR        Y2, Y2, Y2
	VPMAXSW      Y2, Y0, Y0
	VPMAXSW      Y2, Y1, Y1
	VPSUBW       Y0, Y1, Y0
	VPCMPEQW     Y2, Y2, Y2
	VPMADDWD     Y2, Y0, Y0     // times -1, widened in pairs
	VEXTRACTI128 $1, Y0, X1
	VPADDD       X1, X0, X0
	VPSHUFD      $0x4e, X0, X1
	VPADDD       X1, X0, X0
	VPSHUFD      $0xb1, X0, X1
	VPADDD       X1, X0, X0
	VMOVD        X0, AX
	MOVL         AX, ret+40(FP)
	VZEROUPPER
	RET

// NUDGE moves and rounds 16 units, at these offsets in the exact and rounded rows.
#define NUDGE(from, to) \
	VMULPS    from(SI), Y0, Y1      \
	VMULPS    (from+32)(SI), Y0, Y2 \
	VADDPS    from(AX), Y1, Y1      \
	VADDPS    (from+32)(AX), Y2, Y2 \
	VMOVUPS   Y1, from(AX)          \
	VMOVUPS   Y2, (from+32)(AX)     \
	VCVTPS2DQ Y1, Y1                \
	VCVTPS2DQ Y2, Y2                \
	VPACKSSDW Y2, Y1, Y1            \
	VPERMQ    $0xd8, Y1, Y1         \
	VMOVDQU   Y1, to(DI)

// func nudgeAVX2(exact *exactUnits, rounded *units, direction *exactUnits, rate float32)
TEXT ·nudgeAVX2(SB), NOSPLIT, $0-28
	MOVQ         exact+0(FP), AX
	MOVQ         rounded+8(FP), DI
	MOVQ         direction+16(FP), SI
	VBROADCASTSS rate+24(FP), Y0
	NUDGE(0, 0)
	NUDGE(64, 32)
	VZEROUPPER
	RET
