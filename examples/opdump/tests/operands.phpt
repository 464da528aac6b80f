--TEST--
Jump tables, closures, floats, fetches and the operators that branch
--SKIPIF--
<?php PHP_VERSION_ID >= 80200 && PHP_VERSION_ID < 80300 or die('skip the opcodes are those of PHP 8.2'); ?>
--FILE--
<?php
require __DIR__ . '/../../../tests/support/child.inc';
$load = ['extension=' . getenv('HOWDAH_EXTENSION'), 'opdump.active=1'];

echo child([...$load, 'opdump.execute=0', 'opdump.max_paths=3'], <<<'PHP'
    echo $a ?? 1e25, $b?->c ?: 1234.56789;
    $d[1.5e-7] .= $$e . $_GET['é'];
    echo match ($a) { 1 => 'x', 'k' => require 'f', default => fn () => new static };
    PHP);
?>
--EXPECT--
filename:       script
function name:  (null)
number of ops:  25
compiled vars:  !0 = $a, !1 = $b, !2 = $d, !3 = $e
line      #* E I O op                           fetch          ext  return  operands
-------------------------------------------------------------------------------------
    1     0  E > > COALESCE                                         ~4      !0, ->2
          1    >   QM_ASSIGN                                        ~4      1.0e+25
          2    >   ECHO                                                     ~4
          3      > JMP_NULL                                         ~5      !1, ->5
          4    >   FETCH_OBJ_R                                      ~5      !1, 'c'
          5    > > JMP_SET                                          ~6      ~5, ->7
          6    >   QM_ASSIGN                                        ~6      1234.57
          7    >   ECHO                                                     ~6
    2     8        FETCH_R                      local               ~8      !3
          9        FETCH_R                      global              ~9      '_GET'
         10        FETCH_DIM_R                                      ~10     ~9, '%C3%A9'
         11        CONCAT                                           ~11     ~8, ~10
         12        ASSIGN_DIM_OP                .=               8          !2, 1.5e-7
         13        OP_DATA                                                  ~11
    3    14      > MATCH                                                    !0, [ 1:->15, 'k':->17, ], ->20
         15    >   QM_ASSIGN                                        ~13     'x'
         16      > JMP                                                      ->23
         17    >   INCLUDE_OR_EVAL                                  $14     'f', REQUIRE
         18        QM_ASSIGN                                        ~13     $14
         19      > JMP                                                      ->23
         20    >   DECLARE_LAMBDA_FUNCTION                          ~15     [0]
         21        QM_ASSIGN                                        ~13     ~15
         22      > JMP                                                      ->23
         23    >   ECHO                                                     ~13
         24      > RETURN                                                   1

branch: #  0; line:     1-    1; sop:     0; eop:     0; out0:   1; out1:   2
branch: #  1; line:     1-    1; sop:     1; eop:     1; out0:   2
branch: #  2; line:     1-    1; sop:     2; eop:     3; out0:   4; out1:   5
branch: #  4; line:     1-    1; sop:     4; eop:     4; out0:   5
branch: #  5; line:     1-    1; sop:     5; eop:     5; out0:   6; out1:   7
branch: #  6; line:     1-    1; sop:     6; eop:     6; out0:   7
branch: #  7; line:     1-    3; sop:     7; eop:    14; out0:  15; out1:  17; out2:  20
branch: # 15; line:     3-    3; sop:    15; eop:    16; out0:  23
branch: # 17; line:     3-    3; sop:    17; eop:    19; out0:  23
branch: # 20; line:     3-    3; sop:    20; eop:    22; out0:  23
branch: # 23; line:     3-    3; sop:    23; eop:    24; out0:  -2
path #1: 0, 1, 2, 4, 5, 6, 7, 15, 23,
path #2: 0, 1, 2, 4, 5, 6, 7, 17, 23,
path #3: 0, 1, 2, 4, 5, 6, 7, 20, 23,
more paths: opdump.max_paths stops the list at 3

Dynamic Functions:
Dynamic Function 0
filename:       script
function name:  {closure}
number of ops:  4
compiled vars:  none
line      #* E I O op                           fetch          ext  return  operands
-------------------------------------------------------------------------------------
    3     0  E >   NEW                          static              $0
          1        DO_FCALL                                      0
          2      > RETURN                                                   $0
          3*     > RETURN                                                   null

branch: #  0; line:     3-    3; sop:     0; eop:     3
path #1: 0,
End of Dynamic Function 0
