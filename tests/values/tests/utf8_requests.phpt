--TEST--
A literal that passed as text does not vouch for one at its address in a later request
--SKIPIF--
<?php require __DIR__ . '/../../support/fpm.inc'; Fpm::skipIfAbsent(); ?>
--FILE--
<?php
require __DIR__ . '/../../support/fpm.inc';

$fpm = new Fpm(['extension=' . getenv('HOWDAH_EXTENSION')]);
// The two differ by 64 in one byte, so their hashes end in the same bits.
foreach (['\xc3\xa9', '\xc3\xe9', '\xc3\xa9', '\xc3\xe9'] as $end) {
    $script = "try { echo v_text_length(\"some literal $end\"); } catch (ValueError) { echo 'refused'; }";
    echo $fpm->get($fpm->script($script)), "\n";
}
?>
--EXPECT--
15
refused
15
refused
