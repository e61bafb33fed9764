; How every GEMM kernel starts, with K in s2.
;
; D = A B is 256 x 128. From address 0, memory holds A (256 x K f16), B transposed (128 x K f16) and
; D (f32), all by rows. A slice is 16 values of k from the 384 rows of A and B: 12 KiB, and 512
; clocks of work for each matrix core. See README.md.

    s_lshl_b32 s3, s2, 1                                    ; bytes in a row
    s_mov_b32 s4, 0                                         ; s[4:5]: bytes along K
    s_mov_b32 s5, 0
    s_mov_b32 s10, 0                                        ; s[10:11]: address 0
    s_mov_b32 s11, 0
