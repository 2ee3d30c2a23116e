<configuration>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <charset>UTF-8</charset>
      <pattern>%level %logger{0}: %message%n</pattern>
    </encoder>
  </appender>
  <!-- It warns of every election, and those are routine. -->
  <logger name="io.microraft" level="ERROR"/>
  <!-- What operators do through the admin port, under `dev` too. -->
  <logger name="dev.mirrorwarp.server.MirrorServer.audit" level="INFO"/>
  <root level="WARN">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
