package main

type playCommand struct{}
