--TEST--
Settings take PHP's spellings, and a bad value keeps the old one
--FILE--
<?php
set_error_handler(function ($level, $message) { echo "  $message\n"; });
$tries = [
    'enabled' => ['Off', 'YES', '0', 'on', 'none', 'True', '', '2', 'banana'],
    'offset' => ['-12', ' 7 ', '0x1F', '010', '0b11', '2k', '-1G', '', '9223372036854775807', '9223372036854775808', '1.5', '12x', '--1', '-+1', 'k'],
    'workers' => ['64', '0', '65', '300'],
    'cache_size' => ['512', '8K', '3 m', '2G', '-1', '1T'],
    'ratio' => ['1e3', '-.5', 'nan', '1,5'],
    'label' => ['', 'é', "\xff", str_repeat('x', 21)],
    'mode' => ['RW', 'read_only', '', '1', 'no', '7', 'ReadWrite'],
];
foreach ($tries as $name => $values) {
    echo "$name is ", ini_get("lifecycle.$name"), "\n";
    foreach ($values as $value) {
        $old = ini_get("lifecycle.$name");
        if (ini_set("lifecycle.$name", $value) === false && ini_get("lifecycle.$name") !== $old) echo "CHANGED\n";
        echo '  ', setting($name), "\n";
    }
}
?>
--EXPECT--
TBD
