#include "go_asm.h"
#include "textflag.h"

// valueAVX2 finds the inputs that (*well).features lists, and adds the weights of each as it goes:
// those of the units that add in Y0, and of those that take in Y1.

#define TABLE (const_patterns*const_unitsSize)
#define LEVEL (const_gapPlaces*const_unitsSize)
#define EXTENT (const_safeRows+1)

#define ADD(offset, base, index) \
	VPADDW (offset)(base)(index*1), Y0, Y0 \
	VPADDW (offset+32)(base)(index*1), Y1, Y1 \
	VPADDW (offset+64)(base)(index*1), Y2, Y2 \
	VPADDW (offset+96)(base)(index*1), Y3, Y3

// LOAD puts row CX in DX, with solid ground under the well.
#define LOAD \
	MOVQ    CX, DX         \
	ANDQ    $15, DX        \
	MOVWLZX (SI)(DX*2), DX \
	TESTQ   CX, CX         \
	CMOVQLT R15, DX

// ROW adds the patterns that start at the row in DX, given its zone in DI and its level's weights in R11.
// R12 and R13 hold the places and sizes of the rows over it.
#define ROW \
	ANDL    R15, DX                       \
	MOVWLZX (R10)(DX*4), BX               \
	ADD(0, R11, BX)                       \
	SHLL    $6, R12                       \
	ORL     BX, R12                       \
	ANDL    $(TABLE-1), R12               \
	MOVWLZX 2(R10)(DX*4), BX              \
	SHLL    $4, R13                       \
	ORL     BX, R13                       \
	ANDL    $(TABLE-1), R13               \
	SHLL    $7, DX                        \
	ADDQ    (DI), DX                      \
	ADD(0, AX, DX)                        \
	MOVQ    8(DI), BX                     \
	ADDQ    R12, BX                       \
	ADD(0, AX, BX)                        \
	MOVQ    16(DI), BX                    \
	ADDQ    R13, BX                       \
	ADD(0, AX, BX)                        \
	DECQ    CX

// BURIED is ROW for one under the floor, whose level is no lower than that at R8.
#define BURIED \
	LOAD               \
	CMOVQLT R8, R11    \
	ROW                \
	SUBQ    $LEVEL, R11

// WINDOWS adds the four windows that start at the row in DX, in the zone at DI. R13 holds those over it, one a 16-bit lane.
#define WINDOWS \
	ANDL    R15, DX         \
	IMULQ   R10, DX         \
	ANDQ    R11, DX         \
	SHLQ    $4, R13         \
	ANDQ    R12, R13        \
	ORQ     DX, R13         \
	MOVWLZX R13, BX         \
	SHLL    $7, BX          \
	ADD(0, DI, BX)          \
	MOVL    R13, BX         \
	SHRL    $9, BX          \
	ANDL    $-128, BX       \
	ADD(TABLE, DI, BX)      \
	MOVQ    R13, DX         \
	SHRQ    $32, DX         \
	MOVWLZX DX, BX          \
	SHLL    $7, BX          \
	ADD(2*TABLE, DI, BX)    \
	SHRL    $16, DX         \
	SHLL    $7, DX          \
	ADD(3*TABLE, DI, DX)    \
	DECQ    CX

// func valueAVX2(rows *[featureCount]units, w *well, height, floor, shelf int) int32
TEXT ·valueAVX2(SB), NOSPLIT, $0-44
	MOVQ  rows+0(FP), AX
	MOVQ  w+8(FP), SI
	MOVQ  height+16(FP), CX
	MOVQ  floor+24(FP), R8
	MOVQ  shelf+32(FP), R9
	MOVL  $const_fullRow, R15
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	VPXOR Y2, Y2, Y2
	VPXOR Y3, Y3, Y3

	IMUL3Q $EXTENT, R8, DX
	ADDQ   CX, DX
	SHLQ   $7, DX
	ADD(const_floorInputs*const_unitsSize, AX, DX)
	IMUL3Q $EXTENT, R9, DX
	ADDQ   CX, DX
	SHLQ   $7, DX
	ADD((const_shelfInputs+EXTENT)*const_unitsSize, AX, DX)

	DECQ   CX
	LEAQ   ·gapOffsets(SB), R10
	IMUL3Q $LEVEL, CX, R11
	LEAQ   (const_levelInputs*const_unitsSize)(AX)(R11*1), R11
	LEAQ   const_safeRows(CX), BX
	SUBQ   R9, BX
	SHLQ   $5, BX
	LEAQ   ·zoneOffsets(SB), DI
	ADDQ   BX, DI
	XORL   R12, R12
	XORL   R13, R13
	CMPQ   CX, R8
	JLT    buried

open:
	MOVWLZX (SI)(CX*2), DX
	ROW
	SUBQ    $32, DI
	SUBQ    $LEVEL, R11
	CMPQ    CX, R8
	JGE     open

buried:
	LEAQ ·zoneOffsets(SB), DI
	LEAQ (const_levelInputs*const_unitsSize)(AX), R8
	BURIED
	BURIED

	MOVQ height+16(FP), CX
	DECQ CX
	MOVQ $(1 + 1<<14 + 1<<28 + 1<<42), R10
	MOVQ $(15*const_eachLane), R11
	MOVQ $((const_patterns-1)*const_eachLane), R12
	XORL R13, R13
	LEAQ (4*TABLE)(AX), DI
	CMPQ CX, R9
	JLE  shelf

over:
	MOVWLZX (SI)(CX*2), DX
	WINDOWS
	CMPQ    CX, R9
	JGT     over

shelf:
	MOVQ AX, DI
	LOAD
	WINDOWS
	LOAD
	WINDOWS

	VPXOR        Y4, Y4, Y4
	VPMAXSW      Y4, Y0, Y0
	VPMAXSW      Y4, Y1, Y1
	VPMAXSW      Y4, Y2, Y2
	VPMAXSW      Y4, Y3, Y3
	VPSUBW       Y0, Y2, Y0
	VPSUBW       Y1, Y3, Y1
	VPCMPEQW     Y4, Y4, Y4
	VPMADDWD     Y4, Y0, Y0     // times -1, widened in pairs
	VPMADDWD     Y4, Y1, Y1
	VPADDD       Y1, Y0, Y0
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

// EXACT points DX at the exact weights of active feature BX.
#define EXACT \
	MOVL (SI)(BX*4), DX \
	SHLQ $8, DX         \
	ADDQ AX, DX

// func sumAVX2(rows *[featureCount]exactUnits, active []feature, sums *exactUnits)
TEXT ·sumAVX2(SB), NOSPLIT, $0-40
	MOVQ   rows+0(FP), AX
	MOVQ   active_base+8(FP), SI
	MOVQ   sums+32(FP), DI
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1
	VXORPS Y2, Y2, Y2
	VXORPS Y3, Y3, Y3
	VXORPS Y4, Y4, Y4
	VXORPS Y5, Y5, Y5
	VXORPS Y6, Y6, Y6
	VXORPS Y7, Y7, Y7
	XORL   BX, BX
	JMP    more

feature:
	EXACT
	VADDPS (DX), Y0, Y0
	VADDPS 32(DX), Y1, Y1
	VADDPS 64(DX), Y2, Y2
	VADDPS 96(DX), Y3, Y3
	VADDPS 128(DX), Y4, Y4
	VADDPS 160(DX), Y5, Y5
	VADDPS 192(DX), Y6, Y6
	VADDPS 224(DX), Y7, Y7
	INCQ   BX

more:
	CMPQ    BX, active_len+16(FP)
	JLT     feature
	VMOVUPS Y0, (DI)
	VMOVUPS Y1, 32(DI)
	VMOVUPS Y2, 64(DI)
	VMOVUPS Y3, 96(DI)
	VMOVUPS Y4, 128(DI)
	VMOVUPS Y5, 160(DI)
	VMOVUPS Y6, 192(DI)
	VMOVUPS Y7, 224(DI)
	VZEROUPPER
	RET

#define NUDGE(at, direction) \
	VMULPS  direction, Y8, Y9 \
	VADDPS  at(DX), Y9, Y9    \
	VMOVUPS Y9, at(DX)

// func nudgeAVX2(rows *[featureCount]exactUnits, active []feature, rates *[maxActive]float32, direction *exactUnits)
TEXT ·nudgeAVX2(SB), NOSPLIT, $0-48
	MOVQ    rows+0(FP), AX
	MOVQ    active_base+8(FP), SI
	MOVQ    rates+32(FP), CX
	MOVQ    direction+40(FP), DI
	VMOVUPS (DI), Y0
	VMOVUPS 32(DI), Y1
	VMOVUPS 64(DI), Y2
	VMOVUPS 96(DI), Y3
	VMOVUPS 128(DI), Y4
	VMOVUPS 160(DI), Y5
	VMOVUPS 192(DI), Y6
	VMOVUPS 224(DI), Y7
	XORL    BX, BX
	JMP     more

feature:
	EXACT
	VBROADCASTSS (CX)(BX*4), Y8
	NUDGE(0, Y0)
	NUDGE(32, Y1)
	NUDGE(64, Y2)
	NUDGE(96, Y3)
	NUDGE(128, Y4)
	NUDGE(160, Y5)
	NUDGE(192, Y6)
	NUDGE(224, Y7)
	INCQ         BX

more:
	CMPQ BX, active_len+16(FP)
	JLT  feature
	VZEROUPPER
	RET
