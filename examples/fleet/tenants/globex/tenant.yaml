name: Globex
blueprints: [shop]
