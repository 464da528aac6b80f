--TEST--
Listeners, subscribers and a logger that is written in PHP
--FILE--
<?php
namespace Psr\Log {
    interface LoggerInterface
    {
        public function debug(string|\Stringable $message, array $context = []): void;
        public function error(string|\Stringable $message, array $context = []): void;
    }
}

namespace {
    use Events\Dispatcher;

    class Logger implements Psr\Log\LoggerInterface
    {
        public function debug(string|Stringable $message, array $context = []): void
        {
            echo 'debug: ', strtr($message, ['{event}' => $context['event'], '{count}' => $context['count']]), "\n";
        }

        public function error(string|Stringable $message, array $context = []): void
        {
            echo 'error: ', strtr($message, ['{event}' => $context['event']]), ': ', $context['exception']->getMessage(), "\n";
        }
    }

    class Mailer implements Events\Subscriber
    {
        public function __construct(private string $method = 'welcome') {}
        public function subscriptions(): array { return ['joined' => $this->method]; }
        public function welcome(string $name): void { echo "mail to $name\n"; }
    }

    $events = new Dispatcher(new Logger);
    $events->subscribe(new Mailer);
    $events->on('joined', $greet = fn ($name, $event) => print("$name $event\n"));
    $events->on('joined', fn ($name) => $name !== 'spammer', priority: 10);
    $events->dispatch('joined', 'Ada');
    $events->dispatch('joined', 'spammer');
    var_dump($events->off('joined', $greet), $events->off('joined', $greet));
    echo json_encode(array_map($events->emitter('joined'), ['Grace'])), "\n";

    $mailer = new Mailer;
    $events->on('left', $mailer->welcome(...));
    var_dump($events->off('left', $mailer->welcome(...)));

    $events->on('once', $once = function () use ($events, &$once) { $events->off('once', $once); });
    $events->dispatch('once');
    $events->dispatch('once');

    $failure = new RuntimeException('disk full');
    $events->on('saved', fn () => throw $failure);
    try {
        $events->dispatch('saved');
    } catch (RuntimeException $caught) {
        var_dump($caught === $failure);
    }

    try {
        $events->subscribe(new Mailer('absent'));
    } catch (ValueError $error) {
        echo $error->getMessage(), "\n";
    }

    // A listener that refers to its dispatcher is a cycle, which the collector frees.
    $cyclic = new Dispatcher;
    $cyclic->on('event', fn () => $cyclic);
    $cyclic->on('event', $cyclic->emitter('other'));
    $weak = WeakReference::create($cyclic);
    unset($cyclic);
    gc_collect_cycles();
    var_dump($weak->get());

    $events->on('quit', fn () => exit("exit is not logged\n"));
    $events->dispatch('quit');
}
?>
--EXPECT--
Ada joined
mail to Ada
debug: joined reached 3 listeners
debug: joined reached 1 listeners
bool(true)
bool(false)
mail to Grace
debug: joined reached 2 listeners
[2]
bool(true)
debug: once reached 1 listeners
debug: once reached 0 listeners
error: A listener of saved failed: disk full
bool(true)
Events\Dispatcher::subscribe(): Argument #1 ($subscriber) must have a public method absent() for the event "joined"
NULL
exit is not logged
