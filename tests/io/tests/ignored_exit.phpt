--TEST--
A stream that ignores exit in its callback does not keep the engine's loop going
--FILE--
<?php
function leave($operation) {
    static $calls = [];
    echo "$operation\n";
    $calls[$operation] = ($calls[$operation] ?? 0) + 1;
    $calls[$operation] < 3 or eval('function leave() {}');
    exit;
}
$leaves = new class {
    function __destruct() { fwrite(io_stubborn('leave'), 'abcdef'); echo "not reached\n"; }
};
stream_get_contents(io_stubborn('leave'));
echo "not reached\n";
?>
--EXPECT--
read
write
