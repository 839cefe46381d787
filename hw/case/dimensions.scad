// The case's dimensions, in millimetres. `duelbox cards` draws its drilling template from this file,
// so each value is a plain number or list, on one line.
//
// Places are from the centre of a lid, with x to the right and y away from whoever uses it: a player
// for a seat's lid, and the GM for the middle one.

/* [Lids] */
middle_size = [200, 140];
seat_size = [140, 120];
// Snap-in buttons need a thin panel.
lid_thickness = 3;
// For M3 screws.
screw_hole = 3.4;

/* [Buttons] */
button_hole = 24.3;
// 1 to 6
seat_buttons = [[-32, 28], [0, 28], [32, 28], [-32, -6], [0, -6], [32, -6]];
// back, next and OK
gm_buttons = [[-40, -46], [0, -46], [40, -46]];

/* [OLED] */
oled_at = [0, 4];
// Each window is the lit area with a margin, for the 2.42-inch and the 0.96-inch module.
large_window = [58, 31];
small_window = [25, 14];
// How far to each side the screws of the two clips are.
large_clips = 43;
small_clips = 22;
// The glass, the board and a pad of foam tape.
oled_thickness = 6;

/* [Strip] */
strip_at = [0, 48];
// 24 LEDs, at 144 to the metre, are 167 long.
strip_slot = [168, 6];
// How far to each side the screws of the strip's bar are.
strip_screws = 92;

/* [Trays and hoods] */
wall = 2.4;
tray_height = 52;
// The room for a hand.
hood_height = 55;
