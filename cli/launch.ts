#!/usr/bin/env node
// The built command. Compiling its code was half of a start, so it is loaded with V8's code cache.
import { Chunks } from "./chunks";

new Chunks(import.meta.dirname).load("./main.cjs");
