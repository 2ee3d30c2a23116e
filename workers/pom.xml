<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.mirrorwarp</groupId>
    <artifactId>mirrorwarp-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>mirrorwarp-workers</artifactId>
  <description>The threads that run rooms, and the watchdog over a game's code</description>

  <dependencies>
    <dependency>
      <groupId>dev.mirrorwarp</groupId>
      <artifactId>mirrorwarp-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-tree</artifactId>
    </dependency>
  </dependencies>
</project>
