// Usage: rig-pad PORT gamepad|numpad|keyboard. Makes a USB input device through uinput, and prints
// one line once it exists. Each line "TYPE CODE VALUE" on standard input is then sent as an event.
// The device is unplugged when the program ends.
#include <fcntl.h>
#include <linux/uinput.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static int device;

static void keys(int first, int last)
{
	for (int key = first; key <= last; key++)
		ioctl(device, UI_SET_KEYBIT, key);
}

static void axis(int code, int least, int most, int rest)
{
	struct uinput_abs_setup setup = { code, { .value = rest, .minimum = least, .maximum = most } };

	ioctl(device, UI_SET_EVBIT, EV_ABS);
	ioctl(device, UI_ABS_SETUP, &setup);
}

int main(int argc, char **argv)
{
	struct uinput_setup setup = { .id = { BUS_USB, 0x1209, 1, 1 } };
	struct input_event events[2] = { [1] = { .type = EV_SYN, .code = SYN_REPORT } };
	char port[64];

	if (argc != 3 || (device = open("/dev/uinput", O_WRONLY)) < 0)
		return 2;
	ioctl(device, UI_SET_EVBIT, EV_KEY);
	if (!strcmp(argv[2], "gamepad")) {
		keys(BTN_SOUTH, BTN_THUMBR);
		axis(ABS_X, 0, 255, 128);
		axis(ABS_Y, 0, 255, 128);
		axis(ABS_HAT0X, -1, 1, 0);
		axis(ABS_HAT0Y, -1, 1, 0);
	} else if (!strcmp(argv[2], "numpad")) {
		keys(KEY_KP7, KEY_KPDOT);
		keys(KEY_KPENTER, KEY_KPENTER);
	} else {
		keys(KEY_ESC, KEY_DELETE);
	}
	snprintf(setup.name, sizeof(setup.name), "Rig %s", argv[2]);
	snprintf(port, sizeof(port), "usb-rig-1.%s/input0", argv[1]);
	if (ioctl(device, UI_SET_PHYS, port) || ioctl(device, UI_DEV_SETUP, &setup) || ioctl(device, UI_DEV_CREATE))
		return 1;
	puts("plugged");
	fflush(stdout);
	while (scanf("%hu %hu %d", &events[0].type, &events[0].code, &events[0].value) == 3)
		if (write(device, events, sizeof(events)) < 0)
			return 1;
	return 0;
}
