--TEST--
The listing has the format of VLD, without its repeated edges and paths
--SKIPIF--
<?php PHP_VERSION_ID >= 80200 && PHP_VERSION_ID < 80300 or die('skip the opcodes are those of PHP 8.2'); ?>
--FILE--
<?php
require __DIR__ . '/../../../tests/support/child.inc';
$load = ['extension=' . getenv('HOWDAH_EXTENSION'), 'opdump.active=1'];

foreach (['straight', 'branches', 'functions'] as $name) {
    echo str_replace(__DIR__ . '/vld/', '', child_with([...$load, 'opdump.execute=0'], [__DIR__ . "/vld/$name.php"]));
}
?>
--EXPECT--
filename:       straight.php
function name:  (null)
number of ops:  6
compiled vars:  !0 = $a
line      #* E I O op                           fetch          ext  return  operands
-------------------------------------------------------------------------------------
    2     0  E >   ECHO                                                     'Hello+World'
    3     1        ASSIGN                                                   !0, 1
    4     2        ADD                                              ~2      !0, 1
          3        ASSIGN                                                   !0, ~2
    5     4        ECHO                                                     !0
    7     5      > RETURN                                                   1

branch: #  0; line:     2-    7; sop:     0; eop:     5; out0:  -2
path #1: 0,
filename:       branches.php
function name:  (null)
number of ops:  17
compiled vars:  !0 = $total, !1 = $i
line      #* E I O op                           fetch          ext  return  operands
-------------------------------------------------------------------------------------
    2     0  E >   ASSIGN                                                   !0, 0
    3     1        ASSIGN                                                   !1, 0
          2      > JMP                                                      ->12
    4     3    >   MOD                                              ~4      !1, 2
          4      > JMPZ                                                     ~4, ->7
    5     5    >   ASSIGN_OP                                     1          !0, !1
    4     6      > JMP                                                      ->11
    7     7    >   ROPE_INIT                                     3  ~7      'even+'
          8        ROPE_ADD                                      1  ~7      ~7, !1
          9        ROPE_END                                      2  ~6      ~7, '%0A'
         10        ECHO                                                     ~6
    3    11    >   PRE_INC                                                  !1
         12    >   IS_SMALLER                                               !1, 10
         13      > JMPNZ                                                    ~10, ->3
   10    14    > > RETURN                                                   !0
   11    15*       ECHO                                                     'unreachable'
   12    16*     > RETURN                                                   1

branch: #  0; line:     2-    3; sop:     0; eop:     2; out0:  12
branch: #  3; line:     4-    4; sop:     3; eop:     4; out0:   5; out1:   7
branch: #  5; line:     5-    4; sop:     5; eop:     6; out0:  11
branch: #  7; line:     7-    3; sop:     7; eop:    10; out0:  11
branch: # 11; line:     3-    3; sop:    11; eop:    11; out0:  12
branch: # 12; line:     3-    3; sop:    12; eop:    13; out0:  14; out1:   3
branch: # 14; line:    10-   12; sop:    14; eop:    16
path #1: 0, 12, 14,
path #2: 0, 12, 3, 5, 11, 12, 14,
path #3: 0, 12, 3, 7, 11, 12, 14,
filename:       functions.php
function name:  (null)
number of ops:  1
compiled vars:  none
line      #* E I O op                           fetch          ext  return  operands
-------------------------------------------------------------------------------------
   20     0  E > > RETURN                                                   1

branch: #  0; line:    20-   20; sop:     0; eop:     0; out0:  -2
path #1: 0,
Function total:
filename:       functions.php
function name:  total
number of ops:  13
compiled vars:  !0 = $prices, !1 = $tax, !2 = $sum, !3 = $price, !4 = $name
line      #* E I O op                           fetch          ext  return  operands
-------------------------------------------------------------------------------------
    2     0  E >   RECV                                             !0
          1        RECV_INIT                                        !1      0.2
    3     2        ASSIGN                                                   !2, 0
    4     3      > FE_RESET_R                                       $6      !0, ->10
          4    > > FE_FETCH_R                                       ~7      $6, !3, ->10
          5    >   ASSIGN                                                   !4, ~7
    5     6        ADD                                              ~9      1, !1
          7        MUL                                              ~10     !3, ~9
          8        ASSIGN_OP                                     1          !2, ~10
    4     9      > JMP                                                      ->4
         10    >   FE_FREE                                                  $6
    7    11      > RETURN                                                   !2
    8    12*     > RETURN                                                   null

branch: #  0; line:     2-    4; sop:     0; eop:     3; out0:   4; out1:  10
branch: #  4; line:     4-    4; sop:     4; eop:     4; out0:   5; out1:  10
branch: #  5; line:     4-    4; sop:     5; eop:     9; out0:   4
branch: # 10; line:     4-    8; sop:    10; eop:    12
path #1: 0, 4, 5, 4, 10,
path #2: 0, 4, 10,
path #3: 0, 10,
End of function total

Class Cart:
Function pay:
filename:       functions.php
function name:  pay
number of ops:  10
compiled vars:  !0 = $amount, !1 = $e
line      #* E I O op                           fetch          ext  return  operands
-------------------------------------------------------------------------------------
   11     0  E >   RECV                                             !0
   13     1        FETCH_OBJ_R                                      ~2      'gateway'
          2        INIT_METHOD_CALL                                         ~2, 'charge'
          3        SEND_VAR_EX                                              !0
          4        DO_FCALL                                      0
          5      > JMP                                                      ->8
   14     6  E > > CATCH                                       last         'RuntimeException'
   15     7    > > RETURN                                                   <false>
   17     8    > > RETURN                                                   <true>
   18     9*     > RETURN                                                   null

branch: #  0; line:    11-   13; sop:     0; eop:     5; out0:   8
branch: #  6; line:    14-   14; sop:     6; eop:     6; out0:   7; out1:  -2
branch: #  7; line:    15-   15; sop:     7; eop:     7; out0:  -2
branch: #  8; line:    17-   18; sop:     8; eop:     9
path #1: 0, 8,
path #2: 6, 7,
End of function pay

End of class Cart.
