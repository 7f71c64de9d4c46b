# The kinds of object. Sizes are in metres, and `activity` is what whoever holds one is doing.
# A profile cannot replace this file. An object may have its own size and activity.
bottle: {size: [0.065, 0.065, 0.23], round: true, container: true, upright: true}
glass: {size: [0.07, 0.07, 0.12], round: true, container: true, upright: true, open: true}
can: {size: [0.066, 0.066, 0.115], round: true, container: true, upright: true}
shaker: {size: [0.04, 0.04, 0.1], round: true}
fruit: {size: [0.06, 0.06, 0.06], round: true}
knife: {size: [0.2, 0.025, 0.02], sharp: true, grip: {length: [0, 0.5]}, activity: cutting}
phone: {size: [0.145, 0.07, 0.01], activity: on the phone}
box: {size: [0.06, 0.15, 0.2], takes: "on"}
bin: {size: [0.18, 0.18, 0.18], takes: in}
tray: {size: [0.25, 0.18, 0.015], takes: "on"}
