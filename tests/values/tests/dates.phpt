--TEST--
The types of jiff and chrono are DateTimeImmutable
--INI--
date.timezone=Asia/Tokyo
--FILE--
<?php
require __DIR__ . '/check.inc';

class Lying extends DateTime {
    function format(string $format): string { return 'never'; }
}
class Unconstructed extends DateTime {
    function __construct() {}
}
$show = fn(DateTimeImmutable $date) => $date->format('Y-m-d H:i:s.u P e');
$dates = ['2024-10-27 01:30:00.000001 Europe/Paris', '1969-12-31 23:59:59.25 -03:30', '0001-01-01 UTC', '2030-06-01 12:00'];
foreach ($dates as $text) {
    $date = new DateTimeImmutable($text);
    $utc = $show($date->setTimezone(new DateTimeZone('UTC')));
    same([$show(v_timestamp($date)), $show(v_chrono_utc($date))], [$utc, $utc]);
    same([$show(v_zoned($date)), $show(v_zoned(new Lying($text)))], [$show($date), $show($date)]);
    same($show(v_chrono_offset($date)), $date->format('Y-m-d H:i:s.u P P'));
}
// A name need have no slash. `CET` is a zone here, and an abbreviation when it is parsed.
foreach (['Israel', 'GB', 'NZ', 'EST5EDT', 'Japan', 'CET'] as $zone) {
    date_default_timezone_set($zone);
    $date = new DateTimeImmutable('2024-07-01');
    same([$show(v_zoned($date)), $show(v_zoned($date)->modify('+6 months'))], [$show($date), $show($date->modify('+6 months'))]);
}
same($show(v_zoned(new DateTime('2024-07-01 CET'))), '2024-07-01 00:00:00.000000 +01:00 +01:00');
// This hour comes twice.
foreach ([1729989000, 1729992600] as $time) {
    same(v_zoned((new DateTime("@$time"))->setTimezone(new DateTimeZone('Europe/Paris')))->getTimestamp(), $time);
}
same(types('v_zoned'), 'DateTimeInterface -> DateTimeImmutable');
fails(fn() => v_zoned('now'), 'TypeError: Argument #1 ($value) must be of type DateTimeInterface, string given');
fails(fn() => v_timestamp(new DateTime('@999999999999')), 'ValueError: Argument #1 ($value) must be within the supported range of dates');
try {
    v_timestamp(new Unconstructed);
    echo "converted\n";
} catch (Error) {
}
echo "done\n";
?>
--EXPECT--
done
