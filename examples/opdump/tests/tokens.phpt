--TEST--
opdump_tokens() equals token_get_all(), on whole files and on each way to cut one short
--FILE--
<?php
require __DIR__ . '/../../../tests/support/child.inc';

$tricky = <<<'CODE'
    #!/bin/php
    <p><?= $a?->b::C ?>
    <?php #[A] enum E: int { case X = 0o17 + 1_0.5e3 + 089; } // c ?>
    <?php /** d */ b"x $y[0] {$z} ${w} \u{zz}" . `ls $a` . (int) \A\b(...$c, &$d) . namespace\f;
    <<<A
      h $x->y
     A . <<<'B'
    B; ]}) yield  from $g; __halt_compiler(); data
    CODE;
$sources = array_map('file_get_contents', glob(__DIR__ . '/vld/*.php'));
foreach ([$tricky, strtr($tricky, ["\n" => "\r\n"]), "\u{feff}" . strtr($tricky, [' ' => "\0"])] as $source) {
    for ($length = 0; $length <= strlen($source); $length++) $sources[] = substr($source, 0, $length);
}
var_dump(count($sources) > 700, array_filter($sources, fn ($source) => opdump_tokens($source) !== token_get_all($source)));
echo child(['extension=' . getenv('HOWDAH_EXTENSION')], 'echo json_encode(array_slice(opdump_tokens("<?php \$a;"), 1));');
?>
--EXPECTF--
bool(true)
array(0) {
}
[[%d,"$a",1],";"]
