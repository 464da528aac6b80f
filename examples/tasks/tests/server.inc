<?php
/**
 * A server on 127.0.0.1 that answers a line with "<number of the connection> <LINE>". It ends with its parent.
 * "hold" is answered only when "release" arrives, "hang up" never, and "flood" with too much.
 * After answering "last", it hangs up on that connection's next line.
 */
final class Server
{
    public string $address;
    private $process;
    private array $pipes = [];

    public function __construct()
    {
        $this->process = proc_open([PHP_BINARY, '-n', __FILE__], [['pipe', 'r'], ['pipe', 'w']], $this->pipes);
        $this->address = trim(fgets($this->pipes[1]));
    }

    /** Waits until the server holds one more line. */
    public function awaitHold(): void
    {
        fgets($this->pipes[1]);
    }

    public static function run(): void
    {
        $listener = stream_socket_server('tcp://127.0.0.1:0');
        echo stream_socket_get_name($listener, false), "\n";
        [$clients, $held, $spent, $count, $none] = [[], [], [], 0, null];
        while (true) {
            $ready = ['parent' => STDIN, 'listener' => $listener] + $clients;
            if (!stream_select($ready, $none, $none, 120) || isset($ready['parent'])) {
                return;
            }
            foreach ($ready as $number => $socket) {
                if ($socket === $listener) {
                    $clients[++$count] = stream_socket_accept($listener);
                    continue;
                }
                $line = @fgets($socket);
                $line = empty($spent[$number]) ? $line : false;
                $spent[$number] = $line === "last\n";
                if ($line === "hold\n") {
                    $held[$number] = $socket;
                    echo "\n";
                    continue;
                }
                if ($line === "release\n") {
                    array_walk($held, fn ($waiting, $number) => @fwrite($waiting, "$number HOLD\n"));
                    $held = [];
                }
                if ($line !== false && $line !== "hang up\n") {
                    fwrite($socket, $line === "flood\n" ? str_repeat('x', (1 << 20) + 1) : "$number " . strtoupper($line));
                }
                if (in_array($line, [false, "hang up\n"], true)) {
                    unset($clients[$number], $held[$number]);
                    fclose($socket);
                }
            }
        }
    }
}

if (get_included_files()[0] === __FILE__) {
    Server::run();
}
