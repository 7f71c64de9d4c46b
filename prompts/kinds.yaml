# The built-in kinds of object. A profile or a scene declares more in the same way, under `kinds`.
kinds:
  bottle: {size: [0.065, 0.065, 0.23], round: true, container: true, looks: bottle}
  glass: {size: [0.07, 0.07, 0.12], round: true, open: true, looks: glass}
  can: {size: [0.066, 0.066, 0.115], round: true, container: true, looks: can}
  shaker: {size: [0.04, 0.04, 0.1], round: true, looks: shaker}
  fruit: {size: [0.06, 0.06, 0.06], round: true, looks: fruit}
  knife: {size: [0.2, 0.025, 0.02], sharp: true, activity: cutting, looks: knife}
  phone: {size: [0.145, 0.07, 0.01], activity: on the phone, looks: phone}
  box: {size: [0.06, 0.15, 0.2], takes: "on", upright: false, looks: box}
  bin: {size: [0.18, 0.18, 0.18], takes: in, looks: bin}
  tray: {size: [0.25, 0.18, 0.015], takes: "on", looks: tray}
