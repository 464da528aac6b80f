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
TBD
