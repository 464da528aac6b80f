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
TBD
