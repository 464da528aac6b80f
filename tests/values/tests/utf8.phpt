--TEST--
Text is accepted exactly when it is UTF-8, at any length, fresh or interned, the first time and later
--FILE--
<?php
function passes(callable $take, $value): bool {
    try {
        $take($value);
        return true;
    } catch (ValueError) {
        return false;
    }
}

$pieces = ['é' => true, '€' => true, "\u{10FFFF}" => true, "\0" => true, "\x80" => false, "\xc3" => false,
    "\xe2\x82" => false, "\xc0\x80" => false, "\xed\xa0\x80" => false, "\xf4\x90\x80\x80" => false];
$checks = 0;
foreach ($pieces as $piece => $isValid) {
    foreach ([0, 1, 6, 7, 8, 15, 16, 24, 31, 32, 47, 60, 62, 63, 64, 127, 300] as $before) {
        foreach ([0, 1, 7, 8, 9, 16, 30, 64] as $after) {
            $fresh = str_repeat('a', $before) . $piece . str_repeat('z', $after);
            $literal = eval('return ' . var_export($fresh, true) . ';');
            foreach ([$fresh, $literal, $fresh, $literal] as $text) {
                $got = [passes('v_text_length', $text), passes('v_string', $text), passes('v_hash_map', [$text => 1])];
                if ($got !== [$isValid, $isValid, $isValid]) echo 'wrong for ', bin2hex($text), "\n";
                $checks++;
            }
        }
    }
}
var_dump($checks);
?>
--EXPECT--
int(5440)
