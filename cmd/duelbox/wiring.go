package main

type wiringCommand struct{}
