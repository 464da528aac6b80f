--TEST--
Each request has its own enum cases, in constants and defaults too
--SKIPIF--
<?php require __DIR__ . '/../../support/fpm.inc'; Fpm::skipIfAbsent(); ?>
--FILE--
<?php
require __DIR__ . '/../../support/fpm.inc';
$fpm = new Fpm(['extension=' . getenv('HOWDAH_EXTENSION')]);
$script = $fpm->script(<<<'PHP'
    $filler = array_map(fn() => new stdClass, range(0, rand(1, 50)));
    class Ace extends Card {}
    $cases = [Suit::WILD, Suit::BLACK[1], Joker::FACING, START, (new Ace)->suit, (new Joker)->suit, Joker::$trump];
    Card::$trump = Suit::Hearts->next()->next();
    echo implode(' ', array_column($cases, 'name')), ' ', (new Card)->turn() === Suit::Clubs, "\n";
PHP);
echo $fpm->get($script), $fpm->get($script), $fpm->get($script);
?>
--EXPECT--
Spades Clubs Down Up Hearts Hearts Spades 1
Spades Clubs Down Up Hearts Hearts Spades 1
Spades Clubs Down Up Hearts Hearts Spades 1
