<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
    <modelVersion>4.0.0</modelVersion>

    <parent>
        <groupId>io.github.nifiqvd</groupId>
        <artifactId>nifi-qvd</artifactId>
        <version>0.1.0</version>
    </parent>

    <artifactId>nifi-qvd-viewer-nar</artifactId>
    <packaging>nar</packaging>
    <description>The optional content viewer, kept apart because it needs NiFi's less stable framework API</description>

    <dependencies>
        <dependency>
            <groupId>io.github.nifiqvd</groupId>
            <artifactId>nifi-qvd-viewer</artifactId>
            <version>${project.version}</version>
            <type>war</type>
        </dependency>
        <dependency>
            <groupId>org.apache.nifi</groupId>
            <artifactId>nifi-jetty-nar</artifactId>
            <version>${nifi.version}</version>
            <type>nar</type>
        </dependency>
    </dependencies>

    <build>
        <resources>
            <resource>
                <directory>..</directory>
                <targetPath>META-INF</targetPath>
                <includes>
                    <include>LICENSE</include>
                    <include>NOTICE</include>
                </includes>
            </resource>
        </resources>
        <plugins>
            <plugin>
                <groupId>org.apache.nifi</groupId>
                <artifactId>nifi-nar-maven-plugin</artifactId>
                <configuration>
                    <skipDocGeneration>true</skipDocGeneration>
                </configuration>
            </plugin>
        </plugins>
    </build>
</project>
