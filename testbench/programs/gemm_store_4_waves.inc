; How a GEMM kernel of 4 waves stores D.

    ; B was the first operand, so each lane holds runs of four columns of one row.
    s_nop 10                                                ; the last results are on their way
    global_store_dwordx4 v8, a[0:3], s[10:11]
    global_store_dwordx4 v8, a[4:7], s[10:11] offset:32
    global_store_dwordx4 v8, a[8:11], s[10:11] offset:64
    global_store_dwordx4 v8, a[12:15], s[10:11] offset:96
    global_store_dwordx4 v8, a[16:19], s[10:11] offset:128
    global_store_dwordx4 v8, a[20:23], s[10:11] offset:160
    global_store_dwordx4 v8, a[24:27], s[10:11] offset:192
    global_store_dwordx4 v8, a[28:31], s[10:11] offset:224
    global_store_dwordx4 v8, a[32:35], s[10:11] offset:256
    global_store_dwordx4 v8, a[36:39], s[10:11] offset:288
    global_store_dwordx4 v8, a[40:43], s[10:11] offset:320
    global_store_dwordx4 v8, a[44:47], s[10:11] offset:352
    global_store_dwordx4 v8, a[48:51], s[10:11] offset:384
    global_store_dwordx4 v8, a[52:55], s[10:11] offset:416
    global_store_dwordx4 v8, a[56:59], s[10:11] offset:448
    global_store_dwordx4 v8, a[60:63], s[10:11] offset:480
    global_store_dwordx4 v9, a[64:67], s[10:11]
    global_store_dwordx4 v9, a[68:71], s[10:11] offset:32
    global_store_dwordx4 v9, a[72:75], s[10:11] offset:64
    global_store_dwordx4 v9, a[76:79], s[10:11] offset:96
    global_store_dwordx4 v9, a[80:83], s[10:11] offset:128
    global_store_dwordx4 v9, a[84:87], s[10:11] offset:160
    global_store_dwordx4 v9, a[88:91], s[10:11] offset:192
    global_store_dwordx4 v9, a[92:95], s[10:11] offset:224
    global_store_dwordx4 v9, a[96:99], s[10:11] offset:256
    global_store_dwordx4 v9, a[100:103], s[10:11] offset:288
    global_store_dwordx4 v9, a[104:107], s[10:11] offset:320
    global_store_dwordx4 v9, a[108:111], s[10:11] offset:352
    global_store_dwordx4 v9, a[112:115], s[10:11] offset:384
    global_store_dwordx4 v9, a[116:119], s[10:11] offset:416
    global_store_dwordx4 v9, a[120:123], s[10:11] offset:448
    global_store_dwordx4 v9, a[124:127], s[10:11] offset:480
