<?php

declare(strict_types=1);

/** A PHP-FPM with one worker on a Unix socket, and a FastCGI client for it. It stops when it is destroyed. */
final class Fpm
{
    private const BEGIN_REQUEST = 1;
    private const END_REQUEST = 3;
    private const PARAMS = 4;
    private const STDIN = 5;
    private const STDOUT = 6;

    /** The headers of the last response. */
    public string $headers = '';
    private string $folder;
    /** @var resource */
    private mixed $process;

    /** The FPM of the PHP under test. Not every build has one. */
    public static function binary(): ?string
    {
        $prefix = dirname(PHP_BINARY, 2);
        $names = ['php-fpm' . PHP_MAJOR_VERSION . '.' . PHP_MINOR_VERSION, 'php-fpm'];
        return array_values(array_filter(array_map(fn (string $name) => "$prefix/sbin/$name", $names), 'is_executable'))[0] ?? null;
    }

    /** For a SKIPIF section. */
    public static function skipIfAbsent(): void
    {
        self::binary() ?? die('skip this build of PHP has no FPM');
    }

    /** @param list<string> $settings such as "extension=/path/to/library.so" */
    public function __construct(array $settings)
    {
        $this->folder = sys_get_temp_dir() . '/howdah-fpm-' . bin2hex(random_bytes(6));
        mkdir($this->folder);
        file_put_contents("$this->folder/fpm.conf", implode("\n", [
            '[global]', "error_log = $this->folder/log", 'daemonize = no',
            '[pool]', "listen = $this->folder/socket", 'pm = static', 'pm.max_children = 1',
            'catch_workers_output = yes', 'clear_env = no', '',
        ]));
        $command = [self::binary(), '-n', '--allow-to-run-as-root', '--fpm-config', "$this->folder/fpm.conf"];
        foreach (['html_errors=0', 'display_errors=1', 'log_errors=0', ...$settings] as $setting) {
            array_push($command, '-d', $setting);
        }
        $log = ['file', "$this->folder/log", 'a'];
        $this->process = proc_open($command, [['file', '/dev/null', 'r'], $log, $log], $pipes);
        for ($waited = 0; !@stream_socket_client("unix://$this->folder/socket"); $waited++) {
            if ($waited > 3000 || !proc_get_status($this->process)['running']) {
                throw new RuntimeException("FPM did not start:\n" . $this->log());
            }
            usleep(10_000);
        }
    }

    public function __destruct()
    {
        proc_terminate($this->process);
        proc_close($this->process);
        array_map('unlink', glob("$this->folder/*"));
        rmdir($this->folder);
    }

    /** Saves PHP code, given without its opening tag, and returns the script's path. */
    public function script(string $code): string
    {
        $path = "$this->folder/" . md5($code) . '.php';
        file_put_contents($path, "<?php $code");
        // Opcache does not cache a file that has only just changed.
        touch($path, time() - 60);
        return $path;
    }

    /**
     * Runs a script and returns the body of the response.
     *
     * @param array<string, string> $variables added to $_SERVER, such as QUERY_STRING
     */
    public function get(string $script, array $variables = []): string
    {
        $socket = stream_socket_client("unix://$this->folder/socket");
        stream_set_timeout($socket, 60);
        $parameters = '';
        foreach ($variables + ['SCRIPT_FILENAME' => $script, 'REQUEST_METHOD' => 'GET'] as $name => $value) {
            $parameters .= pack('NN', strlen($name) | 1 << 31, strlen($value) | 1 << 31) . $name . $value;
        }
        fwrite($socket, self::record(self::BEGIN_REQUEST, pack('nx6', 1)) . self::record(self::PARAMS, $parameters)
            . self::record(self::PARAMS, '') . self::record(self::STDIN, ''));

        $response = '';
        do {
            $header = stream_get_contents($socket, 8);
            if (strlen($header) < 8) {
                throw new RuntimeException("The worker died or hung after sending:\n$response\n" . $this->log());
            }
            ['type' => $type, 'length' => $length, 'padding' => $padding] = unpack('x/Ctype/x2/nlength/Cpadding', $header);
            $content = substr(stream_get_contents($socket, $length + $padding), 0, $length);
            $response .= $type === self::STDOUT ? $content : '';
        } while ($type !== self::END_REQUEST);
        [$this->headers, $body] = explode("\r\n\r\n", $response, 2) + ['', ''];
        return $body;
    }

    /** What FPM has logged, the worker's standard error included. */
    public function log(): string
    {
        return file_get_contents("$this->folder/log");
    }

    private static function record(int $type, string $content): string
    {
        return pack('CCnnx2', 1, $type, 1, strlen($content)) . $content;
    }
}
