--TEST--
Each request has its own enum cases, in constants and defaults too
--SKIPIF--
