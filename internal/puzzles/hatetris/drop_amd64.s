#include "textflag.h"

// A register holds the waves of four pieces, so each step is done twice: at offsets 0 and 32.
// R8 to R12 point at the tables of five rows, the lowest first.

DATA turn<>+0(SB)/8, $0x0504030201000706
DATA turn<>+8(SB)/8, $0x0d0c0b0a09080f0e
DATA turn<>+16(SB)/8, $0x0504030201000706
DATA turn<>+24(SB)/8, $0x0d0c0b0a09080f0e
GLOBL turn<>(SB), RODATA|NOPTR, $32

#define COMPLETES 256
#define TOPS (1024*512)
#define LOWEST (20*64)
#define HEIGHT 0(SP)
#define OVER_BAR 32(SP)
#define MINUS_ONE 64(SP)
#define ZERO Y9

#define ROW(at, table) \
	MOVWLZX at, table  \
	ANDL    $1023, table \
	SHLL    $9, table  \
	ADDQ    AX, table

#define FREE(at, free) \
	VMOVDQU at(R8), free             \
	VPAND   (at+64)(R9), free, free   \
	VPAND   (at+128)(R10), free, free \
	VPAND   (at+192)(R11), free, free

// SPARED adds 1 to Y8 in each lane where none of these poses lands under the bar.
#define SPARED(poses) \
	VPAND    Y10, poses, poses  \
	VPCMPEQW ZERO, poses, poses \
	VPSUBW   poses, Y8, Y8

// LAND stores the poses that cannot fall, and lowers each orientation's least height to what they leave.
// That is the higher of the stack and the piece, less 1 for each of 1, 2, 3 and 4 lines that a pose clears.
#define LAND(at, reached, free, lowest, top) \
	VPANDN   reached, free, Y10                   \
	VMOVDQU  Y10, at(DI)                          \
	VPCMPEQW ZERO, Y10, Y8                        \
	VPSRLW   $6, Y8, Y8                           \
	VPMAXSW  HEIGHT, Y8, Y8                       \
	VPMAXSW  top, Y8, Y8                          \
	VPCMPGTW OVER_BAR, top, Y11                   \
	VPANDN   Y10, Y11, Y10                        \
	VMOVDQU  (at+COMPLETES)(R9), Y12              \
	VPOR     (at+COMPLETES+64)(R10), Y12, Y11     \
	VPAND    (at+COMPLETES+64)(R10), Y12, Y12     \
	VMOVDQU  (at+COMPLETES+128)(R11), Y14         \
	VPOR     (at+COMPLETES+192)(R12), Y14, Y13    \
	VPAND    (at+COMPLETES+192)(R12), Y14, Y14    \
	VPOR     Y11, Y13, Y15                        \
	SPARED(Y15)                                   \
	VPAND    Y12, Y14, Y15                        \
	SPARED(Y15)                                   \
	VPAND    Y11, Y13, Y11                        \
	VPOR     Y12, Y14, Y12                        \
	VPOR     Y11, Y12, Y15                        \
	SPARED(Y15)                                   \
	VPAND    Y11, Y12, Y15                        \
	SPARED(Y15)                                   \
	VPMINSW  Y8, lowest, lowest                   \
	VPADDW   MINUS_ONE, top, top                  \
	VPAND    free, reached, reached

// WIDEN is one round of a flood: a turn, a step left, and all the way right.
#define WIDEN(reached, free, to, spare) \
	VPSHUFB turn<>(SB), reached, to \
	VPSRLW  $1, reached, spare      \
	VPOR    reached, to, to         \
	VPOR    spare, to, to           \
	VPAND   free, to, to            \
	VPADDW  free, to, spare         \
	VPANDN  free, spare, spare      \
	VPOR    spare, to, to

#define LEAST(at, lowest) \
	VPSHUFB turn<>(SB), lowest, Y10 \
	VPMINSW Y10, lowest, lowest     \
	VPSHUFD $0xb1, lowest, Y10      \
	VPMINSW Y10, lowest, lowest     \
	VPADDW  Y11, lowest, lowest     \
	VMOVDQU lowest, (LOWEST+at)(BX)

// func dropAVX2(table *dropTable, rows *[ground + Rows]uint16, height int, to *landings) (deepest int)
TEXT ·dropAVX2(SB), NOSPLIT, $96-40
	MOVQ table+0(FP), AX
	MOVQ rows+8(FP), SI
	MOVQ height+16(FP), CX
	MOVQ to+24(FP), BX
	LEAQ 3(CX), DI
	SHLQ $6, DI
	ADDQ BX, DI

	VPXOR        ZERO, ZERO, ZERO
	VPCMPEQW     Y11, Y11, Y11
	VMOVDQU      Y11, MINUS_ONE
	VPSRLW       $15, Y11, Y10
	VPSLLW       $4, Y10, Y10
	VMOVDQU      Y10, OVER_BAR
	VMOVQ        CX, X10
	VPBROADCASTW X10, Y10
	VMOVDQU      Y10, HEIGHT
	VPADDW       TOPS(AX), Y10, Y6
	VPADDW       (TOPS+32)(AX), Y10, Y7
	VPSRLW       $6, Y11, Y4
	VMOVDQU      Y4, Y5
	VMOVDQU      (AX), Y0         // above the stack every pose is reachable
	VMOVDQU      32(AX), Y1
	MOVQ         AX, R8
	MOVQ         AX, R9
	MOVQ         AX, R10
	MOVQ         AX, R11

fall:
	MOVQ    R11, R12
	MOVQ    R10, R11
	MOVQ    R9, R10
	MOVQ    R8, R9
	ROW(4(SI)(CX*2), R8)
	FREE(0, Y2)
	FREE(32, Y3)
	LAND(0, Y0, Y2, Y4, Y6)
	LAND(32, Y1, Y3, Y5, Y7)
	VPOR    Y0, Y1, Y10
	VPTEST  Y10, Y10
	JZ      landed

flood:
	WIDEN(Y0, Y2, Y10, Y12)
	WIDEN(Y1, Y3, Y11, Y13)
	WIDEN(Y10, Y2, Y0, Y12)
	WIDEN(Y11, Y3, Y1, Y13)
	VPXOR  Y0, Y10, Y10
	VPXOR  Y1, Y11, Y11
	VPOR   Y10, Y11, Y10
	VPTEST Y10, Y10
	JNZ    flood
	SUBQ   $64, DI
	DECQ   CX
	JMP    fall

landed:
	VMOVDQU MINUS_ONE, Y11
	VPSLLW $2, Y11, Y11 // -4, for the lines that SPARED gave back
	LEAST(0, Y4)
	LEAST(32, Y5)
	MOVQ   CX, deepest+32(FP)
	VZEROUPPER
	RET
