package dev.mirrorwarp.football;

/** A disc, while a step moves it. */
final class Body {
    final double radius;
    double x;
    double y;
    double vx;
    double vy;

    private final double mass;

    Body(double radius, double mass, double x, double y, double vx, double vy) {
        this.radius = radius;
        this.mass = mass;
        this.x = x;
        this.y = y;
        this.vx = vx;
        this.vy = vy;
    }

    void move(double seconds) {
        x += vx * seconds;
        y += vy * seconds;
    }

    /** Keeps it inside a box around the centre spot. */
    void bounceWithin(double halfLength, double halfWidth, double bounce) {
        if (Math.abs(x) > halfLength - radius) {
            x = Math.copySign(halfLength - radius, x);
            vx = vx * x > 0 ? -vx * bounce : vx;
        }
        if (Math.abs(y) > halfWidth - radius) {
            y = Math.copySign(halfWidth - radius, y);
            vy = vy * y > 0 ? -vy * bounce : vy;
        }
    }

    void collide(Body other, double bounce) {
        double dx = other.x - x;
        double dy = other.y - y;
        double reach = radius + other.radius;
        if (dx * dx + dy * dy >= reach * reach) {
            return;
        }
        double distance = Math.sqrt(dx * dx + dy * dy);
        double nx = distance == 0 ? 1 : dx / distance;
        double ny = distance == 0 ? 0 : dy / distance;
        double kick = (1 + bounce) * Math.max(0, (vx - other.vx) * nx + (vy - other.vy) * ny);
        double ownShare = other.mass / (mass + other.mass);
        push(-nx * ownShare, -ny * ownShare, reach - distance, kick);
        other.push(nx * (1 - ownShare), ny * (1 - ownShare), reach - distance, kick);
    }

    private void push(double nx, double ny, double distance, double speed) {
        x += nx * distance;
        y += ny * distance;
        vx += nx * speed;
        vy += ny * speed;
    }
}
