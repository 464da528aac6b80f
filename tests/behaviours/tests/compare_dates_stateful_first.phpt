--TEST--
Dates are ordered when the first Rust one is stateful
--FILE--
<?php
$dates = [new Deadline('@1'), new Holiday('@2'), new DateTime('@3'), new Deadline('@4')];
foreach ($dates as $left) {
    echo json_encode(array_map(fn ($right) => $left <=> $right, $dates)), "\n";
}
?>
--EXPECT--
[0,-1,-1,-1]
[1,0,-1,-1]
[1,1,0,-1]
[1,1,1,0]
