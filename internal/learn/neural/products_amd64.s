//go:build !purego

#include "textflag.h"

#define ADD(offset, sum) VMULPS offset(SI), Y8, Y9; VADDPS Y9, sum, sum

// func addProductsAVX(sum *Plane, planes *float32, planeStride int, factors *float32, factorStride, count int)
TEXT ·addProductsAVX(SB), NOSPLIT, $0-48
	MOVQ sum+0(FP), DI
	MOVQ planes+8(FP), SI
	MOVQ planeStride+16(FP), AX
	MOVQ factors+24(FP), DX
	MOVQ factorStride+32(FP), BX
	MOVQ count+40(FP), CX
	VMOVUPS 0(DI), Y0
	VMOVUPS 32(DI), Y1
	VMOVUPS 64(DI), Y2
	VMOVUPS 96(DI), Y3
	VMOVUPS 128(DI), Y4
	VMOVUPS 160(DI), Y5
	VMOVUPS 192(DI), Y6
	VMOVUPS 224(DI), Y7

next:
	VBROADCASTSS (DX), Y8
	ADD(0, Y0)
	ADD(32, Y1)
	ADD(64, Y2)
	ADD(96, Y3)
	ADD(128, Y4)
	ADD(160, Y5)
	ADD(192, Y6)
	ADD(224, Y7)
	LEAQ (SI)(AX*4), SI
	LEAQ (DX)(BX*4), DX
	DECQ CX
	JNZ  next

	VMOVUPS Y0, 0(DI)
	VMOVUPS Y1, 32(DI)
	VMOVUPS Y2, 64(DI)
	VMOVUPS Y3, 96(DI)
	VMOVUPS Y4, 128(DI)
	VMOVUPS Y5, 160(DI)
	VMOVUPS Y6, 192(DI)
	VMOVUPS Y7, 224(DI)
	VZEROUPPER
	RET
