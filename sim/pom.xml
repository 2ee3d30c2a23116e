<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.mirrorwarp</groupId>
    <artifactId>mirrorwarp-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>mirrorwarp-sim</artifactId>
  <description>A mesh in virtual time</description>

  <properties>
    <!-- Its tests open no port, so they can run side by side. -->
    <forkCount>2</forkCount>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.mirrorwarp</groupId>
      <artifactId>mirrorwarp-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.mirrorwarp</groupId>
      <artifactId>mirrorwarp-workers</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-tree</artifactId>
    </dependency>
  </dependencies>
</project>
