package main

type oddsCommand struct{}
