// Duelbox's case: three trays bolted in a row, each with a flat lid, and a hood over each player's
// buttons. The players sit at the ends and the GM in front. No part needs supports.

include <dimensions.scad>
include <components.scad>

part = "assembled"; // [assembled, opened, middle-tray, middle-lid, seat-tray, seat-lid, hood, strip-bar, oled-clip, collisions]
// 2.42 or 0.96 inches
oled = "large"; // [large, small]
// A Pi 3, 4 or 5, or a Zero
pi = "full"; // [full, zero]

/* [Hidden] */
$fn = 48;
// A post in each corner takes a lid's screw, which cuts its own thread.
post = 10;
pilot_hole = 2.6;
standoff = 5;
lid_top = tray_height + lid_thickness;

module at(places) for (place = places) translate(place) children();
function corners(size) = [for (x = [-1, 1], y = [-1, 1]) [x * (size.x - post) / 2, y * (size.y - post) / 2]];
function either_side(x) = [[-x, 0], [x, 0]];
function clip_screws() = either_side(oled == "large" ? large_clips : small_clips);
module outline(size) offset(3, $fn = 16) square(size - [6, 6], center = true);
module screw() circle(d = screw_hole, $fn = 12);

// Where things go, from the middle tray's centre. The Pi's sockets face the back wall.
module at_pi() translate([65, middle_size.y / 2 - wall - 1.5, wall + standoff]) rotate(180) children();
module at_seat(side) rotate(side * 90) translate([0, -(middle_size.x + seat_size.y) / 2 - play]) children();
module under_lid(place) translate([place.x, place.y, tray_height - play]) children();

module lid(size) linear_extrude(lid_thickness, convexity = 6) difference() {
    outline(size);
    at(corners(size)) screw();
    children();
}

module seat_lid() lid(seat_size) at(seat_buttons) circle(d = button_hole);

module middle_lid() lid(middle_size) {
    at(gm_buttons) circle(d = button_hole);
    translate(oled_at) {
        square(oled == "large" ? large_window : small_window, center = true);
        at(clip_screws()) screw();
    }
    translate(strip_at) {
        square(strip_slot, center = true);
        at(either_side(strip_screws)) screw();
    }
}

module tray(size) {
    linear_extrude(wall) outline(size);
    linear_extrude(tray_height, convexity = 6) difference() {
        outline(size);
        difference() {
            square(size - [2, 2] * wall, center = true);
            at(corners(size)) square(post, center = true);
        }
        at(corners(size)) circle(d = pilot_hole, $fn = 12);
    }
}

// Cuts a shape, drawn as seen from the front, through a wall that lies along x at this y.
module through_wall(y) translate([0, y, 0]) rotate([90, 0, 0]) linear_extrude(4 * wall, center = true, convexity = 6) children();

// Where two trays meet: two bolts, and a notch into which the wires are laid.
module joint(y) through_wall(y) {
    translate([0, tray_height / 2]) at(either_side(45)) screw();
    translate([0, tray_height]) square([30, 40], center = true);
}

module seat_tray() difference() {
    tray(seat_size);
    joint(seat_size.y / 2);
}

module middle_tray() difference() {
    union() {
        tray(middle_size);
        at_pi() translate([0, 0, -standoff - 1]) linear_extrude(standoff + 1, convexity = 6) at(pi_holes()) difference() {
            circle(d = 6, $fn = 16);
            circle(d = 2.2, $fn = 12); // for M2.5
        }
    }
    for (turn = [-90, 90]) rotate(turn) joint(middle_size.x / 2);
    // The opening for plugs and air. Its sloping top leaves only a short bridge to print.
    at_pi() through_wall(-wall) polygon([[1, -3], [64, -3], [64, 12], [47, 29], [18, 29], [1, 12]]);
    // The way out for USB leads.
    through_wall(middle_size.y / 2) translate([-75, tray_height]) square([20, 24], center = true);
}

// The hood's flanges lie under the lid's four screws.
module hood() {
    width = seat_size.x - 2 * post;
    module arch(inset) intersection() {
        offset(12 - inset, $fn = 24) square([width - 24, 2 * (hood_height + wall - 12)], center = true);
        translate([-seat_size.x, inset > 0 ? -1 : 0]) square(2 * seat_size.x);
    }
    module from_far_end(length) translate([0, seat_size.y / 2, 0]) rotate([90, 0, 0]) linear_extrude(length, convexity = 6) children();
    difference() {
        union() {
            from_far_end(wall) arch(0);
            from_far_end(seat_size.y) difference() {
                union() {
                    arch(0);
                    translate([-seat_size.x / 2, 0]) square([seat_size.x, wall]);
                }
                arch(wall);
            }
        }
        linear_extrude(3 * wall, center = true, convexity = 6) at(corners(seat_size)) screw();
    }
}

// The fittings hang under the lid, whose underside is at z = 0. Each is a plate with a foot at its screws.
module fitting(gap, screws) difference() {
    union() {
        translate([0, 0, -gap - 3]) linear_extrude(3) children();
        translate([0, 0, -gap - 1]) linear_extrude(gap + 1) at(screws) circle(d = 8, $fn = 16);
    }
    linear_extrude(40, center = true, convexity = 6) at(screws) screw();
}

// The strip is stuck to this, facing up through the lid's slot.
module strip_bar() fitting(2, either_side(strip_screws)) square([2 * strip_screws + 9, 13], center = true);

// A clip turns on its screw, to press the OLED wherever its back is clear.
module oled_clip() fitting(oled_thickness, [[0, 0]]) hull() at([[0, 0], [14, 0]]) circle(d = 9, $fn = 16);

module trays(sides) {
    middle_tray();
    for (side = sides) at_seat(side) seat_tray();
}

module lids(sides) translate([0, 0, tray_height + play / 2]) {
    middle_lid();
    for (side = sides) at_seat(side) seat_lid();
}

module hoods(sides) translate([0, 0, lid_top + play]) for (side = sides) at_seat(side) hood();

module fittings() {
    under_lid(strip_at) strip_bar();
    under_lid(oled_at) for (place = clip_screws()) translate(place) rotate(place.x > 0 ? 180 : 0) oled_clip();
}

module buttons(sides) translate([0, 0, lid_top]) {
    at(gm_buttons) button();
    for (side = sides) at_seat(side) at(seat_buttons) button();
}

module screen_and_strip() {
    color("#101820") under_lid(oled_at) oled_module();
    color("#40a0ff") under_lid(strip_at) strip();
}

module boards() {
    color("#2e8b57") at_pi() pi_module();
    color("white") translate([-90, -30, wall]) breadboard();
}

// Whatever any two children share.
module overlaps() for (a = [0 : $children - 2], b = [a + 1 : $children - 1]) intersection() {
    children(a);
    children(b);
}

module whole(lift) {
    both = [-1, 1];
    color("#a07a58") trays(both);
    boards();
    translate([0, 0, lift]) {
        color("#d9c7a5") lids(both);
        color("#a07a58") { hoods(both); fittings(); }
        color("#c03028") buttons(both);
        screen_and_strip();
    }
}

// Each part is turned the way that it is printed.
if (part == "assembled") whole(0);
else if (part == "opened") whole(110);
else if (part == "middle-tray") middle_tray();
else if (part == "middle-lid") middle_lid();
else if (part == "seat-tray") seat_tray();
else if (part == "seat-lid") seat_lid();
else if (part == "hood") translate([0, 0, seat_size.y / 2]) rotate([-90, 0, 0]) hood();
else if (part == "strip-bar") translate([0, 0, 5]) strip_bar();
else if (part == "oled-clip") translate([0, 0, oled_thickness + 3]) oled_clip();
else if (part == "collisions") overlaps() {
    // The two seats are the same, so one is enough.
    trays([-1]);
    lids([-1]);
    union() { hoods([-1]); fittings(); }
    buttons([-1]);
    screen_and_strip();
    boards();
}
else assert(false, str("there is no part called ", part));
