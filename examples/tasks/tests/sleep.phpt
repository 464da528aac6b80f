--TEST--
Sleeps are tasks, and a short one does not wait for long ones
--FILE--
<?php
$long = array_map(fn () => tasks_sleep(3_600_000), range(1, 200));
echo Tasks\Task::any([...$long, 'short' => tasks_sleep(5)]), "\n";
var_dump(tasks_sleep(0)->await(), $long[0]->isDone(), tasks_sleep(PHP_INT_MAX)->cancel());
try {
    tasks_sleep(-1);
} catch (ValueError $error) {
    echo $error->getMessage(), "\n";
}
?>
--EXPECTF--
short
NULL
bool(false)
bool(true)
tasks_sleep(): Argument #1 ($milliseconds) must be %s
