--TEST--
Operands, constants and jumps are decoded
--INI--
hooks.instrument=0
--FILE--
<?php
echo listings('<?php if ($a < 1.5) echo $b["k"]; else $b = [1, "x" => null];')[0], "\n";
echo details("<?php\n/** Doc. */\nfunction f(\$a) {\n try { yield \$b; } finally {}\n}"), "\n";
?>
--EXPECT--
main
0 1 IS_SMALLER Cv(0) Const(Float(1.5)) Tmp(2) []
1 1 JMPZ Tmp(2) Jump(5) Unused [5]
2 1 FETCH_DIM_R Cv(1) Const(String([107])) Tmp(3) []
3 1 ECHO Tmp(3) Unused Unused []
4 1 JMP Jump(6) Unused Unused [6]
5 1 ASSIGN Cv(1) Const(Array({Int(0): Int(1), String([120]): Null})) Unused []
6 1 RETURN Const(Int(1)) Unused Unused []
3..=5 ["a", "b"] 1 Some("/** Doc. */") true
