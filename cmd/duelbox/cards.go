package main

type cardsCommand struct{}
