<?php

declare(strict_types=1);

/** Runs scripts on real threads, in the host of threads.c. */
final class Threads
{
    /** For a SKIPIF section. */
    public static function skipIfAbsent(): void
    {
        PHP_ZTS && is_file(self::libraryFolder() . '/libphp.so') or die('skip needs a ZTS build with the embed library');
        getenv('USE_ZEND_ALLOC') === '0' and die("skip valgrind misreads the embed library's comparison of strings");
    }

    /**
     * Starts PHP `$starts` times in one process. Each time, every thread runs every script `$rounds` times,
     * and then `$check` runs alone. The scripts are PHP code without an opening tag.
     *
     * @param array<string, string> $scripts by name
     * @return array<string, array<string, int>> for each name and for "check", how often each output came
     */
    public static function run(string $extension, array $scripts, string $check, int $starts, int $threads, int $rounds): array
    {
        $folder = sys_get_temp_dir() . '/howdah-threads-' . bin2hex(random_bytes(6));
        mkdir($folder);
        try {
            $names = [];
            foreach (['check' => $check] + $scripts as $name => $code) {
                $path = "$folder/" . count($names) . '.php';
                file_put_contents($path, "<?php $code");
                $names[$path] = $name;
            }
            $includes = explode(' ', trim(self::execute([getenv('PHP_CONFIG'), '--includes'])));
            $library = self::libraryFolder();
            self::execute(['cc', '-D_GNU_SOURCE', ...$includes, __DIR__ . '/threads.c', '-o', "$folder/host", '-pthread',
                "-L$library", "-Wl,-rpath,$library", '-lphp']);
            $lines = self::execute(["$folder/host", $extension, "$starts", "$threads", "$rounds", ...array_keys($names)]);
        } finally {
            array_map('unlink', glob("$folder/*"));
            rmdir($folder);
        }
        $outputs = array_fill_keys($names, []);
        foreach (explode("\n", rtrim($lines, "\n")) as $line) {
            preg_match('/^(.+) ([0-9a-f]*)$/', $line, $parts) or throw new RuntimeException("The host printed: $line");
            $count = &$outputs[$names[$parts[1]]][hex2bin($parts[2])];
            $count++;
            unset($count);
        }
        return $outputs;
    }

    private static function libraryFolder(): string
    {
        return dirname(PHP_BINARY, 2) . '/lib';
    }

    /** @param list<string> $command */
    private static function execute(array $command): string
    {
        $process = proc_open($command, [1 => ['pipe', 'w'], 2 => $errors = tmpfile()], $pipes);
        $output = stream_get_contents($pipes[1]);
        $status = proc_close($process);
        $errors = file_get_contents(stream_get_meta_data($errors)['uri']);
        if ($status !== 0 || preg_match('/Freeing 0x|memory leaks/', $errors)) {
            throw new RuntimeException("$command[0] ended with status $status:\n" . substr($errors, -2000));
        }
        return $output;
    }
}
