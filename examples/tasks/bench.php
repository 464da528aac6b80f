<?php
// Checks that 200 sleeps overlap, and measures what a task costs.
// Usage: php -d extension=libtasks.so bench.php
declare(strict_types=1);

/** The milliseconds from starting that many sleeps until the last has ended. */
function sleeps(int $count, int $milliseconds): float
{
    $start = hrtime(true);
    $tasks = array_map(fn (): Tasks\Task => tasks_sleep($milliseconds), range(1, $count));
    array_walk($tasks, fn (Tasks\Task $task): mixed => $task->await());
    return (hrtime(true) - $start) / 1e6;
}

// The 200 go first, so that they also pay for starting the runtime.
[$many, $one] = [sleeps(200, 100), sleeps(1, 100)];
printf("1 sleep of 100 ms: %.1f ms\n200 sleeps of 100 ms: %.1f ms, %.2f times as long\n", $one, $many, $many / $one);
printf("100,000 sleeps of 0 ms: %.1f µs each\n", sleeps(100_000, 0) / 100);
exit($many < 2 * $one ? 0 : 1);
