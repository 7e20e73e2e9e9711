<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.clocktower</groupId>
    <artifactId>clocktower-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>clocktower-browser</artifactId>
  <description>The static page, with the engine as WebAssembly; and the page's tests in a browser.</description>

  <properties>
    <teavm.version>0.16.0</teavm.version>
    <page.directory>${project.build.directory}/page</page.directory>
    <maven.install.skip>true</maven.install.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <maven.source.skip>true</maven.source.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.clocktower</groupId>
      <artifactId>clocktower-web</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.teavm</groupId>
      <artifactId>teavm-classlib</artifactId>
      <version>${teavm.version}</version>
    </dependency>
    <dependency>
      <groupId>org.teavm</groupId>
      <artifactId>teavm-core</artifactId>
      <version>${teavm.version}</version>
    </dependency>
    <dependency>
      <groupId>org.teavm</groupId>
      <artifactId>teavm-extension-spi</artifactId>
      <version>${teavm.version}</version>
    </dependency>
    <dependency>
      <groupId>org.teavm</groupId>
      <artifactId>teavm-jso-apis</artifactId>
      <version>${teavm.version}</version>
    </dependency>
    <dependency>
      <!-- TeaVM's annotations name these, and javac warns without them. -->
      <groupId>org.jetbrains</groupId>
      <artifactId>annotations</artifactId>
      <version>13.0</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.teavm</groupId>
      <artifactId>teavm-tooling</artifactId>
      <version>${teavm.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>${jackson.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-chrome-driver</artifactId>
      <version>4.53.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-firefox-driver</artifactId>
      <version>4.53.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-support</artifactId>
      <version>4.53.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
        <filtering>true</filtering>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- A browser test mostly waits, so two run at once, each with a browser of its own. -->
          <forkCount>2</forkCount>
          <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC</argLine>
          <systemPropertyVariables>
            <page.directory>${page.directory}</page.directory>
          </systemPropertyVariables>
        </configuration>
      </plugin>
      <!-- The folder is the served page, with another carrier laid over it. It is built as late as the tests allow. -->
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.1.0</version>
        <executions>
          <execution>
            <id>folder</id>
            <phase>process-test-classes</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <delete dir="${page.directory}"/>
                <copy todir="${page.directory}">
                  <fileset dir="../web/src/main/resources/clocktower/web/page"/>
                </copy>
                <copy todir="${page.directory}" overwrite="true">
                  <fileset dir="../web/src/main/static" excludes="head.html,**/*.d.ts"/>
                  <fileset file="../LICENSE"/>
                </copy>
                <loadfile property="head" srcFile="../web/src/main/static/head.html" encoding="UTF-8"/>
                <replace file="${page.directory}/index.html" encoding="UTF-8" failOnNoReplacements="true"
                         token="  &lt;script type=&quot;module&quot; src=&quot;js/main.js&quot;&gt;&lt;/script&gt;"
                         value="${head}"/>
              </target>
            </configuration>
          </execution>
          <execution>
            <id>zip</id>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <zip destfile="${project.build.directory}/clocktower-page-${project.version}.zip" level="9">
                  <zipfileset dir="${page.directory}" prefix="clocktower-page-${project.version}"/>
                </zip>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.teavm</groupId>
        <artifactId>teavm-maven-plugin</artifactId>
        <version>${teavm.version}</version>
        <configuration>
          <targetDirectory>${page.directory}/engine</targetDirectory>
        </configuration>
        <executions>
          <execution>
            <id>engine</id>
            <phase>process-test-classes</phase>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <mainClass>clocktower.browser.WorkerEngine</mainClass>
              <targetType>WEBASSEMBLY_GC</targetType>
              <targetFileName>engine.wasm</targetFileName>
              <optimizationLevel>ADVANCED</optimizationLevel>
              <!-- A class or a method that TeaVM lacks must fail the build, and not the page. -->
              <stopOnErrors>true</stopOnErrors>
            </configuration>
          </execution>
          <execution>
            <id>runtime</id>
            <phase>process-test-classes</phase>
            <goals>
              <goal>copy-webassembly-gc-runtime</goal>
            </goals>
            <configuration>
              <modular>true</modular>
              <runtimeFileName>runtime.js</runtimeFileName>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
