<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.mirrorwarp</groupId>
    <artifactId>mirrorwarp-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>mirrorwarp-browser</artifactId>
  <description>The browser client, as resources for a mirror to serve</description>

  <build>
    <resources>
      <resource>
        <directory>src/main/js</directory>
        <targetPath>META-INF/resources/mirrorwarp</targetPath>
      </resource>
    </resources>
  </build>
</project>
