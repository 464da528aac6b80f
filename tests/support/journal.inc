<?php

declare(strict_types=1);

/** Has the processes that `$action` starts note their events, and gives those. */
function journal(Closure $action): string
{
    $path = tempnam(sys_get_temp_dir(), 'journal');
    putenv("LIFECYCLE_JOURNAL=$path");
    try {
        $action();
        return implode(', ', file($path, FILE_IGNORE_NEW_LINES)) . "\n";
    } finally {
        putenv('LIFECYCLE_JOURNAL');
        unlink($path);
    }
}
