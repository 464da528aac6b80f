--TEST--
Dates are ordered when the first Rust one is stateless
--FILE--
<?php
$dates = [new Holiday('@1'), new Deadline('@2'), new DateTime('@3'), new Holiday('@4')];
foreach ($dates as $left) {
    echo json_encode(array_map(fn ($right) => $left <=> $right, $dates)), "\n";
}
?>
--EXPECT--
[0,-1,-1,-1]
[1,0,-1,-1]
[1,1,0,-1]
[1,1,1,0]
