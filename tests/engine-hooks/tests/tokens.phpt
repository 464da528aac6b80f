--TEST--
Tokens have the ids, names, text and lines of PhpToken
--FILE--
<?php
$sources = [file_get_contents(__FILE__), '', "a\r\n<?= 08 . \"\\u{zz}\$a[0] {\$b->c}\" ?>\nb", "<?php <<<A\n  x \$y\n A;\n))) \0 __halt_compiler /**/ (); rest\n", '<?php A::b; /* open'];
foreach ($sources as $source) {
    $expected = array_map(fn ($token) => [$token->id, $token->id < 256 ? null : $token->getTokenName(), $token->text, $token->line], PhpToken::tokenize($source));
    var_dump(tokens($source) === $expected);
}
var_dump(array_filter(range(0, 600), fn ($id) => (name_of_token($id) ?? 'UNKNOWN') !== token_name($id)));
?>
--EXPECT--
bool(true)
bool(true)
bool(true)
bool(true)
bool(true)
array(0) {
}
