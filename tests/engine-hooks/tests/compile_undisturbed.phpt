--TEST--
Compiling without running accepts valid inheritance, whatever the request has declared or left to collect
--FILE--
<?php
echo "-- covariance\n";
echo outline_string('<?php class Y { function f(): Y {} } class Z extends Y { function f(): Z {} }'), "\n";
echo outline_string('<?php class Y { function f(): Known {} } class Z extends Y { function f(): Later {} }'), "\n";
var_dump(class_exists('Y'), class_exists('Z'));

echo "-- a name that the request has taken\n";
final class Taken {}
function takes(Taken $taken) { return $taken::class; }
echo takes(new Taken), "\n";
echo outline_string('<?php class Taken {} class Heir extends Taken {}'), "\n";
echo takes(new Taken), "\n";

echo "-- a collection falls due\n";
class Cycle {
    public static int $alive = 0;
    public $self;
    function __construct() { $this->self = $this; self::$alive++; }
    function __destruct() { self::$alive--; }
}
$source = '<?php class P { const A = [[1], [2]]; public $a = [1, [2]] + [3]; } class R extends P {} $b = [...[[1]], [[1, 2], [3]][0]];';
for ($room = 0; $room < 4; $room++) {
    gc_collect_cycles();
    while (gc_status()['roots'] < gc_status()['threshold'] - 1 - $room) {
        new Cycle;
    }
    outline_string($source);
    try { outline_string("$source }"); } catch (ParseError) {}
}
gc_collect_cycles();
var_dump(Cycle::$alive, gc_enabled());
?>
--EXPECT--
-- covariance
main Y::f Z::f [Y Z]
main Y::f Z::f [Y Z]
bool(false)
bool(false)
-- a name that the request has taken
Taken
main [Taken Heir]
Taken
-- a collection falls due
int(0)
bool(true)
