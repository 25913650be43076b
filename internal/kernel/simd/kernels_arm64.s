//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// NEON has no instruction that gathers one bit from each byte. These kernels
// give each marked byte its weight within eight, and add neighbours.
#define WEIGHTS(v) \
	MOVD $0x8040201008040201, R9 \
	VDUP R9, v.D2

// CLASSIFY weighs the stops of text in stop, and its white space in space.
// Flipping bit 1 brings the quote down to just above the control bytes.
#define CLASSIFY(text, stop, space) \
	VORR  text.B16, V31.B16, V31.B16   \
	VEOR  V26.B16, text.B16, V20.B16   \
	VUMIN V27.B16, V20.B16, stop.B16   \
	VCMEQ V20.B16, stop.B16, stop.B16  \
	VCMEQ V28.B16, text.B16, V20.B16   \
	VORR  V20.B16, stop.B16, stop.B16  \
	VAND  V30.B16, stop.B16, stop.B16  \
	VAND  V29.B16, text.B16, V21.B16   \
	VTBL  V21.B16, [V25.B16], V21.B16  \
	VCMEQ V21.B16, text.B16, space.B16 \
	VAND  V30.B16, space.B16, space.B16

// func index(dst, text mem.Pointer, blocks int, stops, solids mem.Pointer) (high bool)
TEXT ·index(SB), NOSPLIT, $0-41
	MOVD  dst+0(FP), R6
	MOVD  text+8(FP), R0
	MOVD  blocks+16(FP), R1
	MOVD  stops+24(FP), R2
	MOVD  solids+32(FP), R3
	VMOVQ $0x20, $0x00000D00000A0900, V25 // white space, by its low nibble
	VMOVI $2, V26.B16
	VMOVI $0x20, V27.B16
	VMOVI $0x5C, V28.B16
	VMOVI $0x0F, V29.B16
	WEIGHTS(V30)
	VMOVI $0, V31.B16

block:
	VLD1.P 64(R0), [V0.B16, V1.B16, V2.B16, V3.B16]
	VST1.P [V0.B16, V1.B16, V2.B16, V3.B16], 64(R6)
	CLASSIFY(V0, V4, V8)
	CLASSIFY(V1, V5, V9)
	CLASSIFY(V2, V6, V10)
	CLASSIFY(V3, V7, V11)
	VADDP  V5.B16, V4.B16, V4.B16
	VADDP  V7.B16, V6.B16, V6.B16
	VADDP  V9.B16, V8.B16, V8.B16
	VADDP  V11.B16, V10.B16, V10.B16
	VADDP  V6.B16, V4.B16, V4.B16
	VADDP  V10.B16, V8.B16, V8.B16
	VADDP  V8.B16, V4.B16, V4.B16
	VMOV   V4.D[0], R4
	VMOV   V4.D[1], R5
	MVN    R5, R5
	MOVD.P R4, 8(R2)
	MOVD.P R5, 8(R3)
	SUB    $1, R1
	CBNZ   R1, block

	VMOV V31.D[0], R4
	VMOV V31.D[1], R5
	ORR  R5, R4
	TST  $0x8080808080808080, R4
	CSET NE, R4
	MOVB R4, high+40(FP)
	RET

// HITS sets the bytes of R6 and R7 that stand for marked bytes of V0.
#define HITS \
	VADD  V24.B16, V0.B16, V1.B16   \
	VUMIN V25.B16, V1.B16, V2.B16   \
	VCMEQ V1.B16, V2.B16, V1.B16    \
	VCMEQ V26.B16, V0.B16, V2.B16   \
	VAND  V28.B16, V0.B16, V3.B16   \
	VTBL  V3.B16, [V27.B16], V3.B16 \
	VCMEQ V3.B16, V0.B16, V3.B16    \
	VORR  V2.B16, V1.B16, V1.B16    \
	VORR  V3.B16, V1.B16, V1.B16    \
	VMOV  V1.D[0], R6               \
	VMOV  V1.D[1], R7

// func escape(dst, src mem.Pointer, n int, e *Escapes) (read, written int)
TEXT ·escape(SB), NOSPLIT, $0-48
	MOVD  dst+0(FP), R0
	MOVD  src+8(FP), R1
	MOVD  n+16(FP), R2
	MOVD  e+24(FP), R3
	FMOVQ Escapes_bias(R3), F24
	FMOVQ Escapes_limit(R3), F25
	FMOVQ Escapes_single(R3), F26
	FMOVQ Escapes_byNibble(R3), F27
	VMOVI $0x0F, V28.B16
	ADD   $Escapes_replacements, R3, R4
	ADD   $Escapes_marked, R3, R3

next:
	CMP  $16, R2
	BLO  under16
	VLD1 (R1), [V0.B16]
	VST1 [V0.B16], (R0)
	MOVD $8, R5            // where the second word of V0 comes from

check:
	HITS
	CBNZ R6, hitInFirst
	CBNZ R7, hit
	ADD  $8, R5
	ADD  R5, R0
	ADD  R5, R1
	SUB  R5, R2
	B    next

	// The rest is taken as two words that overlap, to read nothing past the end.
under16:
	CMP  $8, R2
	BLO  under8
	SUB  $8, R2, R5
	MOVD (R1), R6
	MOVD (R1)(R5), R7
	MOVD R6, (R0)
	MOVD R7, (R0)(R5)
	VMOV R6, V0.D[0]
	VMOV R7, V0.D[1]
	B    check

under8:
	CBZ   R2, done
	MOVBU (R1), R6
	MOVBU (R3)(R6), R7
	CBNZ  R7, replace
	MOVB.P R6, 1(R0)
	ADD   $1, R1
	SUB   $1, R2
	B     under8

hitInFirst:
	MOVD R6, R7
	MOVD ZR, R5

hit:
	RBIT  R7, R7
	CLZ   R7, R7
	ADD   R7>>3, R5
	ADD   R5, R0
	ADD   R5, R1
	SUB   R5, R2
	MOVBU (R1), R6

replace:
	MOVD (R4)(R6<<3), R6
	CBZ  R6, done
	MOVD R6, (R0)
	ADD  R6>>56, R0
	ADD  $1, R1
	SUB  $1, R2
	B    next

done:
	MOVD dst+0(FP), R6
	MOVD src+8(FP), R7
	SUB  R6, R0
	SUB  R7, R1
	MOVD R1, read+32(FP)
	MOVD R0, written+40(FP)
	RET

// func findUTF8Fault(text mem.Pointer, n int) int
TEXT ·findUTF8Fault(SB), NOSPLIT, $0-24
	MOVD  text+0(FP), R0
	MOVD  n+8(FP), R1
	ADD   R0, R1
	SUB   $16, R1             // the last vector, which overlaps the one before it
	MOVD  $·utf8Faults(SB), R2
	FMOVQ (R2), F16
	FMOVQ 32(R2), F17
	FMOVQ 64(R2), F18
	VMOVI $0x0F, V19.B16
	VMOVI $0x80, V20.B16
	VMOVI $0xE0, V21.B16
	VMOVI $0xF0, V22.B16
	VMOVI $0xE2, V23.B16
	VMOVI $0xA9, V24.B16
	VMOVI $1, V25.B16
	VMOVI $0, V30.B16

	// V0 has 16 bytes, and V1 to V3 the bytes one to three places before them.
	VLD1 (R0), [V0.B16]
	VEXT $15, V0.B16, V30.B16, V1.B16
	VEXT $14, V0.B16, V30.B16, V2.B16
	VEXT $13, V0.B16, V30.B16, V3.B16

check:
	VUSHR $4, V1.B16, V4.B16
	VAND  V19.B16, V1.B16, V5.B16
	VUSHR $4, V0.B16, V6.B16
	VTBL  V4.B16, [V16.B16], V4.B16
	VTBL  V5.B16, [V17.B16], V5.B16
	VTBL  V6.B16, [V18.B16], V6.B16
	VAND  V5.B16, V4.B16, V4.B16
	VAND  V6.B16, V4.B16, V4.B16
	VUMAX V21.B16, V2.B16, V5.B16
	VCMEQ V2.B16, V5.B16, V5.B16
	VUMAX V22.B16, V3.B16, V6.B16
	VCMEQ V3.B16, V6.B16, V6.B16
	VORR  V6.B16, V5.B16, V5.B16
	VAND  V20.B16, V5.B16, V5.B16
	VEOR  V5.B16, V4.B16, V7.B16

	VCMEQ V23.B16, V2.B16, V4.B16
	VCMEQ V20.B16, V1.B16, V5.B16
	VORR  V25.B16, V0.B16, V6.B16
	VCMEQ V24.B16, V6.B16, V6.B16
	VAND  V5.B16, V4.B16, V4.B16
	VAND  V6.B16, V4.B16, V4.B16
	VORR  V4.B16, V7.B16, V7.B16
	VMOV  V7.D[0], R4
	CBNZ  R4, found
	VMOV  V7.D[1], R4
	CBNZ  R4, foundInSecond

next:
	CMP   R1, R0
	BHS   done
	ADD   $16, R0
	CMP   R1, R0
	CSEL  HI, R1, R0, R0
	LDP   (R0), (R4, R5)
	MOVD  -3(R0), R6
	ORR   R5, R4
	ORR   R6, R4
	TST   $0x8080808080808080, R4
	BEQ   next
	FMOVQ (R0), F0
	FMOVQ -1(R0), F1
	FMOVQ -2(R0), F2
	FMOVQ -3(R0), F3
	B     check

done:
	MOVD n+8(FP), R0
	MOVD R0, ret+16(FP)
	RET

foundInSecond:
	ADD $8, R0

found:
	RBIT R4, R4
	CLZ  R4, R4
	ADD  R4>>3, R0
	MOVD text+0(FP), R1
	SUB  R1, R0
	MOVD R0, ret+16(FP)
	RET

// func encodeBase64(dst, src mem.Pointer, n int) (read int)
TEXT ·encodeBase64(SB), NOSPLIT, $0-32
	MOVD  dst+0(FP), R0
	MOVD  src+8(FP), R1
	MOVD  n+16(FP), R2
	MOVD  $·base64Alphabet(SB), R3
	VLD1  (R3), [V16.B16, V17.B16, V18.B16, V19.B16]
	VMOVI $0x3F, V20.B16
	MOVD  R2, R4

next:
	CMP    $48, R2
	BLO    done
	VLD3.P 48(R1), [V0.B16, V1.B16, V2.B16]
	VUSHR  $2, V0.B16, V4.B16
	VUSHR  $4, V1.B16, V5.B16
	VSLI   $4, V0.B16, V5.B16
	VUSHR  $6, V2.B16, V6.B16
	VSLI   $2, V1.B16, V6.B16
	VAND   V20.B16, V5.B16, V5.B16
	VAND   V20.B16, V6.B16, V6.B16
	VAND   V20.B16, V2.B16, V7.B16
	VTBL   V4.B16, [V16.B16, V17.B16, V18.B16, V19.B16], V4.B16
	VTBL   V5.B16, [V16.B16, V17.B16, V18.B16, V19.B16], V5.B16
	VTBL   V6.B16, [V16.B16, V17.B16, V18.B16, V19.B16], V6.B16
	VTBL   V7.B16, [V16.B16, V17.B16, V18.B16, V19.B16], V7.B16
	VST4.P [V4.B16, V5.B16, V6.B16, V7.B16], 64(R0)
	SUB    $48, R2
	B      next

done:
	SUB  R2, R4
	MOVD R4, read+24(FP)
	RET

// VALUES looks up the letters of v in base64Values, and keeps in V8 the top bits that all have.
#define VALUES(v) \
	VEOR V24.B16, v.B16, V9.B16                              \
	VTBL v.B16, [V16.B16, V17.B16, V18.B16, V19.B16], v.B16   \
	VTBL V9.B16, [V20.B16, V21.B16, V22.B16, V23.B16], V9.B16 \
	VORR V9.B16, v.B16, v.B16                                \
	VAND v.B16, V8.B16, V8.B16

// func decodeBase64(dst, src mem.Pointer, n int) (read int)
TEXT ·decodeBase64(SB), NOSPLIT, $0-32
	MOVD   dst+0(FP), R0
	MOVD   src+8(FP), R1
	MOVD   n+16(FP), R2
	MOVD   $·base64Values(SB), R3
	VLD1.P 64(R3), [V16.B16, V17.B16, V18.B16, V19.B16]
	VLD1   (R3), [V20.B16, V21.B16, V22.B16, V23.B16]
	VMOVI  $0x40, V24.B16
	VMOVI  $0x80, V8.B16
	MOVD   $0x8080808080808080, R7
	MOVD   R2, R4

next:
	CMP    $64, R2
	BLO    done
	VLD4.P 64(R1), [V0.B16, V1.B16, V2.B16, V3.B16]
	VALUES(V0)
	VALUES(V1)
	VALUES(V2)
	VALUES(V3)
	VMOV   V8.D[0], R5
	VMOV   V8.D[1], R6
	AND    R6, R5
	CMP    R7, R5
	BNE    done
	VUSHR  $4, V1.B16, V4.B16
	VSLI   $2, V0.B16, V4.B16
	VUSHR  $2, V2.B16, V5.B16
	VSLI   $4, V1.B16, V5.B16
	VMOV   V3.B16, V6.B16
	VSLI   $6, V2.B16, V6.B16
	VST3.P [V4.B16, V5.B16, V6.B16], 48(R0)
	SUB    $64, R2
	B      next

done:
	SUB  R2, R4
	MOVD R4, read+24(FP)
	RET
