--TEST--
TOML is read and written
--FILE--
<?php
$config = toml_decode("\u{feff}title = \"Zoë\"\r\nborn = 1979-05-27T07:32:00Z\r\n[ports]\r\n80 = true\r\n[[users]]\r\nscores = [1, 2.5]\r\n");
echo json_encode($config, JSON_UNESCAPED_UNICODE), "\n";
echo toml_encode($config);
var_dump(toml_decode(toml_encode($config)) === $config, toml_decode(''), toml_encode([]));

$cycle = [];
$cycle['self'] = &$cycle;
foreach ([fn() => toml_decode('a = '), fn() => toml_encode(['a' => [null]]), fn() => toml_encode($cycle),
    fn() => toml_encode(['a' => "\xff"])] as $call) {
    try {
        $call();
    } catch (Error $e) {
        echo $e::class, ': ', strtok($e->getMessage(), "\n"), "\n";
    }
}
?>
--EXPECT--
{"title":"Zoë","born":"1979-05-27T07:32:00Z","ports":{"80":true},"users":[{"scores":[1,2.5]}]}
title = "Zoë"
born = "1979-05-27T07:32:00Z"

[ports]
80 = true

[[users]]
scores = [1, 2.5]
bool(true)
array(0) {
}
string(0) ""
ValueError: TOML parse error at line 1, column 5
TypeError: toml_encode(): Argument #1 ($data) at ["a"][0] must be any valid TOML value, null given
ValueError: toml_encode(): Argument #1 ($data) must not be recursive or more than 512 levels deep
ValueError: toml_encode(): Argument #1 ($data) at ["a"] must be valid UTF-8
