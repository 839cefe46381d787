// The outlines of what goes in the case. The checks keep every printed part out of them.
// Sizes called published are the makers'. The others are allowances for plugs, wires and nuts.

// Touching surfaces are kept this far apart, so that only a real overlap counts.
play = 0.05;

module block(from, to) translate(from) cube(to - from);

// A 24 mm arcade button, with the top of the lid at z = 0.
module button() {
    translate([0, 0, play]) cylinder(d = 28, h = 7, $fn = 16);
    translate([0, 0, -40]) cylinder(d = 24, h = 41, $fn = 16); // 33 deep, and its wires
    translate([0, 0, -lid_thickness - 8]) cylinder(d = 30, h = 8 - play, $fn = 16); // a nut or clips
}

// Published: Waveshare's 2.42-inch module is 61.5 x 39.5, and lights 55.01 x 27.49. The common
// 0.96-inch one is 27.3 x 27.8, and lights 21.74 x 10.86, about 1.8 above its centre. Other 2.42-inch
// boards are larger, so 72 x 44 is allowed for.
function oled_board() = oled == "large" ? [72, 44] : [27.3, 27.8];
function oled_lit() = oled == "large" ? [55.01, 27.49] : [21.74, 10.86];

// The OLED, with the underside of the lid at z = 0. Its lit area reaches up through the lid, so that
// anything that would hide it collides.
module oled_module() {
    board = oled_board();
    translate([0, oled == "large" ? 0 : -1.8, 0]) {
        block([-board.x / 2, -board.y / 2, -oled_thickness + play], [board.x / 2, board.y / 2, -play]);
        block([-10, board.y / 2 - 4, -25], [10, board.y / 2, -1]); // pins and their plugs
    }
    translate([0, 0, -1]) linear_extrude(lid_thickness + 1) square(oled_lit(), center = true);
}

// 24 LEDs, each 5 x 5 x 1.6, on a strip 12 wide with 144 to the metre. The lid's underside is at z = 0.
module strip() {
    length = 24 * 1000 / 144;
    block([-length / 2, -6, -2 + play], [length / 2, 6, -1]);
    block([-length / 2, -2.5, -1.5], [length / 2, 2.5, lid_thickness]); // the LEDs, and their light
}

// Published: a Pi 3, 4 or 5 is 85 x 56, and a Zero 65 x 30, with holes 3.5 from the edges and 58
// apart. The origin is under the board's corner, between the SD card and the power socket.
function pi_board() = pi == "zero" ? [65, 30] : [85, 56];
function pi_holes() = [for (x = [3.5, 61.5], y = [3.5, pi_board().y - 3.5]) [x, y]];

module pi_module() {
    size = pi_board();
    block([0, 0, play], [size.x, size.y, pi == "zero" ? 6 : 18]);
    block([7, size.y - 6, 1], [58, size.y - 1, 30]); // the header, with jumper wires
    block([4, -30, -1], [61, 1, 9]); // power and HDMI plugs, wherever this model has them
    if (pi == "zero") {
        block([-16, 10, 1], [1, 24, 4]); // the SD card, and room to take it out
    } else {
        block([-16, 21, -2], [15, 35, 1]); // likewise
        block([84, 1, 1], [125, 55, 18]); // USB plugs
    }
}

// A 170-point breadboard, 47 x 35, with the level shifter, the buzzer and their wires.
module breadboard() block([0, 0, play], [47, 35, 28]);
