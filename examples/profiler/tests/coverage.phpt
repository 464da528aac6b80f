--TEST--
Line coverage counts what ran and lists what did not, with or without opcache
--FILE--
<?php
require __DIR__ . '/profile.inc';

$code = <<<'PHP'
    function sign(int $n): int {
        if ($n < 0) {
            return -1;
        }
        return 1;
    }
    function unused() {
        echo 'never';
    }
    function numbers() {
        yield 1;
        throw new Exception;
    }
    try {
        foreach (numbers() as $n) {
            (new Fiber(fn () => sign($n) + sign(2)))->start();
        }
        echo 'skipped';
    } catch (Exception) {
        eval('echo 1;');
    }
    PHP;
echo $report = profile('coverage', $code);
var_dump(profile('coverage', $code, [...opcache(), 'opcache.optimization_level=0']) === $report);
?>
--EXPECT--
SF:main
DA:2,2
DA:3,0
DA:5,2
DA:8,0
DA:11,1
DA:12,1
DA:15,1
DA:16,2
DA:18,0
DA:20,1
LF:10
LH:7
end_of_record
bool(true)
