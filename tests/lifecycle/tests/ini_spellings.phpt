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
enabled is 1
  false
  true
  false
  true
  false
  true
  false
  true
  Invalid "lifecycle.enabled" setting "banana": it must be On or Off
  true
offset is 0
  -12
  7
  31
  8
  3
  2048
  -1073741824
  0
  9223372036854775807
  Invalid "lifecycle.offset" setting "9223372036854775808": it must be between -9223372036854775808 and 9223372036854775807
  9223372036854775807
  Invalid "lifecycle.offset" setting "1.5": it must be an integer
  9223372036854775807
  Invalid "lifecycle.offset" setting "12x": it must be an integer
  9223372036854775807
  Invalid "lifecycle.offset" setting "--1": it must be an integer
  9223372036854775807
  Invalid "lifecycle.offset" setting "-+1": it must be an integer
  9223372036854775807
  Invalid "lifecycle.offset" setting "k": it must be an integer
  9223372036854775807
workers is 4
  64
  Invalid "lifecycle.workers" setting "0": it must be in the range 1..=64
  64
  Invalid "lifecycle.workers" setting "65": it must be in the range 1..=64
  64
  Invalid "lifecycle.workers" setting "300": it must be in the range 1..=64
  64
cache_size is 64M
  512
  8192
  3145728
  2147483648
  Invalid "lifecycle.cache_size" setting "-1": it must be a size, such as 512, 8K, 64M or 2G
  2147483648
  Invalid "lifecycle.cache_size" setting "1T": it must be a size, such as 512, 8K, 64M or 2G
  2147483648
ratio is 0.5
  1000.0
  -0.5
  Invalid "lifecycle.ratio" setting "nan": it must be a number
  -0.5
  Invalid "lifecycle.ratio" setting "1,5": it must be a number
  -0.5
label is plain
  ""
  "é"
  Invalid "lifecycle.label" setting "�": it must be valid UTF-8
  "é"
  Invalid "lifecycle.label" setting "xxxxxxxxxxxxxxxxxxxxx": it must have at most 20 bytes
  "é"
mode is read_only
  ReadWrite
  ReadOnly
  Off
  On
  Off
  Invalid "lifecycle.mode" setting "7": it must be one of off, on, read_only, rw
  Off
  Invalid "lifecycle.mode" setting "ReadWrite": it must be one of off, on, read_only, rw
  Off
