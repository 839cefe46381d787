package main

type rosterCommand struct{}
