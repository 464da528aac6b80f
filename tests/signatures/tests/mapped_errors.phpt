--TEST--
An error enum picks its classes, wherever it stands in a chain
--FILE--
<?php
require __DIR__ . '/show.inc';
$cases = ['missing', 'full', 'source', 'transparent', 'in io', 'in io as source', 'in anyhow', 'under context',
    'from a thread', 'struct in a box', 'struct as source'];
foreach ($cases as $case) {
    echo "$case: ";
    show(function () use ($case) {
        try { sig_store_error($case); } catch (Throwable $e) {
            echo json_encode(get_object_vars($e->getPrevious() ?? $e)), ' ';
            throw $e;
        }
    });
}
?>
--EXPECT--
missing: {"keyName":"k"} Sig\MissingKey(404): no key k
full: [] OverflowException(8): full
source: [] Sig\StoreException: cannot read <- Exception: disk
transparent: [] ValueError: invalid
in io: {"keyName":"k"} Sig\MissingKey(404): no key k
in io as source: {"keyName":"k"} Sig\StoreException: cannot read <- Sig\MissingKey(404): no key k
in anyhow: {"keyName":"k"} Sig\MissingKey(404): no key k
under context: {"keyName":"k"} Exception: loading <- Sig\MissingKey(404): no key k
from a thread: {"keyName":"k"} Sig\MissingKey(404): no key k
struct in a box: {"status":418} Sig\HttpError(418): HTTP 418
struct as source: {"status":502} Exception: outer <- Sig\HttpError(502): HTTP 502
